<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="no"/>
    <tab type="pages" visible="yes"/>
    <tab type="filelist" visible="yes" title="Source and common/"
         intro="The steps, their kernels, and the reference of common/. Of common/, outside programs may rely on helper.h alone."/>
    <tab type="classlist" visible="yes" title="Structs of common/" intro=" "/>
    <tab type="globals" visible="no"/>
  </navindex>
</doxygenlayout>
