<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="cave.png" width="128" height="32"/>
 <tile id="0" type="floor">
 </tile>
 <tile id="1" type="pebbles">
 </tile>
 <tile id="2" type="moss">
 </tile>
 <tile id="3" type="rock">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="cliff">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="crystal">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="stairs">
 </tile>
 <tile id="7" type="ladder">
 </tile>
 <tile id="8" type="pool">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
