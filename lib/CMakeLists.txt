foreach(library Builtins CodeGen Sema Frontend Headers Driver RTC)
  add_subdirectory(${library})
endforeach()
