export const sources = "src/main/java";
export const build = [["sh", "build.sh"]];
export const run = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", "app/quarkus-run.jar"];
