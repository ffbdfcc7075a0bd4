<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>agent-trust-lab</groupId>
  <artifactId>nimbus-harness</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>nimbus-jose-jwt</artifactId>
      <version>10.11.1</version>
    </dependency>
  </dependencies>
</project>
