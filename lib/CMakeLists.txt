foreach(library Builtins CodeGen Sema Frontend Headers Driver)
  add_subdirectory(${library})
endforeach()
