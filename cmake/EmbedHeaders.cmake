# cmake -DOUTPUT=file -DHEADERS=a.h;b.h -P EmbedHeaders.cmake
# Joins the headers into one C++ string literal. Each keeps its name and lines.
set(text "")
foreach(header IN LISTS HEADERS)
  file(READ ${header} contents)
  cmake_path(GET header FILENAME name)
  string(APPEND text "R\"embedded(#line 1 \"<ptxlower/${name}>\"\n${contents})embedded\"\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
