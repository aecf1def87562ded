# cmake -DOUTPUT=file -DFOLDER=folder -DNAMES=a.h;b/c.h -P EmbedFiles.cmake
# Writes a C++ initializer with the name and the text of each file.
set(text "")
foreach(name IN LISTS NAMES)
  file(READ ${FOLDER}/${name} contents)
  string(APPEND text "{\"${name}\", llvm::StringLiteral(R\"embedded(${contents})embedded\")},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
