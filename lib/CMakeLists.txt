foreach(library Basic Builtins Options CodeGen Transforms Pipeline Sema Frontend Headers Cache Driver RTC)
  add_subdirectory(${library})
endforeach()
