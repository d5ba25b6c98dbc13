<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.barrierscope</groupId>
    <artifactId>barrierscope-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>demo-app</artifactId>
  <name>Barrierscope demo</name>

  <build>
    <finalName>demo-app</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.barrierscope.demo.Demo</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
