<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out barrierscope.jar in three zones; docs/design.md says why. -->
<project name="barrierscope-jar" default="jar">
  <target name="jar">
    <property name="own" location="${project.build.directory}/relocated.jar"/>
    <property name="stage" location="${project.build.directory}/stage"/>
    <property name="jar" location="${project.build.directory}/barrierscope.jar"/>
    <delete dir="${stage}"/>
    <delete file="${jar}"/>

    <!-- All that the application's class loader can find. -->
    <unzip src="${own}" dest="${stage}">
      <patternset includes="dev/barrierscope/launcher/**,dev/barrierscope/jmh/**,META-INF/licenses/**"/>
    </unzip>
    <copy file="../LICENSE" todir="${stage}/META-INF"/>

    <!-- The probes, which the agent defines into java.lang. -->
    <unzip src="${own}" dest="${stage}/boot">
      <patternset includes="java/lang/*.class"/>
      <globmapper from="java/lang/*.class" to="*.bin"/>
    </unzip>

    <!-- Everything else, hidden from class loaders and scanners by its suffix. -->
    <unzip dest="${stage}/impl">
      <file file="${own}"/>
      <restrict>
        <path path="${libraries}"/>
        <name name="**/*.jar"/>
      </restrict>
      <patternset>
        <exclude name="dev/barrierscope/launcher/**"/>
        <exclude name="dev/barrierscope/jmh/**"/>
        <exclude name="java/**"/>
        <exclude name="META-INF/licenses/**"/>
        <exclude name="META-INF/MANIFEST.MF"/>
        <exclude name="META-INF/maven/**"/>
        <exclude name="**/module-info.class"/>
      </patternset>
      <firstmatchmapper>
        <globmapper from="*.class" to="*.bin"/>
        <identitymapper/>
      </firstmatchmapper>
    </unzip>
    <echo file="${stage}/impl/build.properties" message="version=${project.version}"/>

    <jar destfile="${jar}" basedir="${stage}" filesonly="true" modificationtime="2027-01-01T00:00:00">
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
