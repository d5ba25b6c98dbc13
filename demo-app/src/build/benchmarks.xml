<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs the suite with JMH, the agent (for the profiler) and the kernels that are nested in the agent. -->
<project name="benchmarks-jar" default="jar">
  <target name="jar">
    <property name="classes" location="${project.build.outputDirectory}"/>
    <property name="stage" location="${project.build.directory}/stage"/>
    <property name="jar" location="${project.build.directory}/benchmarks.jar"/>
    <delete dir="${stage}"/>
    <delete file="${jar}"/>

    <unzip dest="${stage}">
      <restrict>
        <path path="${libraries}"/>
        <name name="**/*.jar"/>
      </restrict>
      <patternset excludes="META-INF/MANIFEST.MF,META-INF/maven/**,**/module-info.class"/>
    </unzip>
    <unzip src="${stage}/impl/dev/barrierscope/calibration/kernels.jar" dest="${stage}"/>
    <concat destfile="${stage}/META-INF/BenchmarkList" append="true">
      <file file="${classes}/META-INF/BenchmarkList"/>
    </concat>
    <concat destfile="${stage}/META-INF/CompilerHints" append="true">
      <file file="${classes}/META-INF/CompilerHints"/>
    </concat>

    <jar destfile="${jar}" filesonly="true" modificationtime="01/01/2027 12:00 AM">
      <fileset dir="${stage}" excludes="impl/**/*.jar"/>
      <fileset dir="${classes}" includes="dev/barrierscope/benchmarks/**"/>
      <manifest>
        <attribute name="Created-By" value="Maven"/>
        <attribute name="Main-Class" value="dev.barrierscope.benchmarks.Suite"/>
      </manifest>
    </jar>
  </target>
</project>
