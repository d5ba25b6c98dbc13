<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out barrierscope.jar in three zones; docs/design.md says why. -->
<project name="barrierscope-jar" default="jar">
  <!-- Ant reads this form as local time, which is what a zip file stores; an ISO time would vary with the zone. -->
  <property name="time" value="01/01/2027 12:00 AM"/>
  <patternset id="kernels"
              includes="dev/barrierscope/calibration/kernels/**,jdk/test/**,META-INF/BenchmarkList,META-INF/CompilerHints"/>

  <macrodef name="licence" description="Takes a library's licence and notices from its own jar.">
    <attribute name="of"/>
    <attribute name="folder"/>
    <sequential>
      <unzip src="${@{of}:jar}" dest="${stage}/META-INF/licenses/@{folder}">
        <patternset includes="**/LICENSE*,**/NOTICE*,THIRD-PARTY"/>
        <flattenmapper/>
      </unzip>
    </sequential>
  </macrodef>

  <target name="jar">
    <property name="all" location="${project.build.directory}/relocated.jar"/>
    <property name="stage" location="${project.build.directory}/stage"/>
    <property name="jar" location="${project.build.directory}/barrierscope.jar"/>
    <delete dir="${stage}"/>
    <delete file="${jar}"/>

    <!-- All that the application's class loader can find. -->
    <unzip src="${all}" dest="${stage}">
      <patternset includes="dev/barrierscope/launcher/**,dev/barrierscope/jmh/*,META-INF/licenses/**"/>
    </unzip>
    <copy file="../LICENSE" todir="${stage}/META-INF"/>
    <licence of="io.micrometer:micrometer-core" folder="micrometer"/>
    <licence of="io.prometheus:prometheus-metrics-core" folder="prometheus"/>
    <licence of="net.bytebuddy:byte-buddy-agent" folder="byte-buddy"/>
    <licence of="org.apache.commons:commons-math3" folder="commons-math"/>
    <licence of="org.hdrhistogram:HdrHistogram" folder="hdrhistogram"/>
    <licence of="org.openjdk.jmh:jmh-core" folder="jmh"/>
    <licence of="org.webjars.npm:uplot" folder="uplot"/>

    <!-- The probes, which the agent defines into java.base. -->
    <unzip src="${all}" dest="${stage}/boot">
      <patternset includes="**/Barrierscope*.class"/>
      <chainedmapper>
        <flattenmapper/>
        <globmapper from="*.class" to="*.bin"/>
      </chainedmapper>
    </unzip>

    <!-- Everything else, hidden from class loaders and scanners by its suffix. -->
    <unzip src="${all}" dest="${stage}/impl">
      <patternset>
        <exclude name="dev/barrierscope/launcher/**"/>
        <exclude name="dev/barrierscope/jmh/*"/>
        <invert>
          <patternset refid="kernels"/>
        </invert>
        <exclude name="java/**"/>
        <exclude name="jdk/internal/**"/>
        <exclude name="META-INF/licenses/**"/>
      </patternset>
      <firstmatchmapper>
        <globmapper from="*.class" to="*.bin"/>
        <identitymapper/>
      </firstmatchmapper>
    </unzip>
    <echo file="${stage}/impl/build.properties" message="version=${project.version}"/>

    <!-- What `calibrate` unpacks for its child JVMs. JMH is GPL-2 with the Classpath exception, and stays as it came. -->
    <property name="nested" location="${stage}/impl/dev/barrierscope/calibration"/>
    <zip destfile="${nested}/kernels.jar" encoding="UTF8" filesonly="true" modificationtime="${time}">
      <zipfileset src="${all}">
        <patternset refid="kernels"/>
      </zipfileset>
    </zip>
    <copy file="${org.openjdk.jmh:jmh-core:jar}" tofile="${nested}/jmh-core.jar"/>
    <copy file="${net.sf.jopt-simple:jopt-simple:jar}" tofile="${nested}/jopt-simple.jar"/>
    <copy file="${org.apache.commons:commons-math3:jar}" tofile="${nested}/commons-math3.jar"/>

    <jar destfile="${jar}" basedir="${stage}" filesonly="true" modificationtime="${time}">
      <manifest>
        <attribute name="Created-By" value="Maven"/>
        <attribute name="Premain-Class" value="dev.barrierscope.launcher.Launcher"/>
        <attribute name="Agent-Class" value="dev.barrierscope.launcher.Launcher"/>
        <attribute name="Main-Class" value="dev.barrierscope.launcher.Launcher"/>
        <attribute name="Can-Retransform-Classes" value="true"/>
        <attribute name="Implementation-Title" value="Barrierscope"/>
        <attribute name="Implementation-Version" value="${project.version}"/>
      </manifest>
    </jar>
  </target>
</project>
