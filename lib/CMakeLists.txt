foreach(library Basic Builtins Options CodeGen Transforms Pipeline Sema Dialect Headers
                Frontend Cache Support Driver RTC)
  add_subdirectory(${library})
endforeach()
