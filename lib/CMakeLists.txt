foreach(library Builtins CodeGen Sema Frontend Headers Cache Driver RTC)
  add_subdirectory(${library})
endforeach()
