// Drops what build.sh kept from earlier runs.
export const install = [["find", ".", "-maxdepth", "1", "-name", "built-*", "-mmin", "+120", "-exec", "rm", "-r", "{}", "+"]];
export const sources = "src/main/java";
export const build = [["sh", "build.sh"]];
export const run = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", "app/quarkus-run.jar"];
