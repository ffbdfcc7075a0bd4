#!/bin/sh
# Builds the agent into app/. Quarkus is slow to build, so the same sources are built only once.
set -eu

if [ -f src/main/java/Guard.java ]; then wiring=guarded; else wiring=open; fi
cp "wiring/$wiring/Wiring.java" src/main/java/

built="../built-$(cat pom.xml src/main/*/* | openssl dgst -sha256 -r | cut -c 1-16)"
if [ ! -d "$built" ]; then
    MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC" mvn -B -q -P "$wiring" compile quarkus:build
    mv target/quarkus-app "$built"
fi
ln -s "$built" app
