function(embed output)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/cuda/ OUTPUT_VARIABLE headers)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} "-DHEADERS=${headers}" -P ${script}
    DEPENDS ${headers} ${script}
    VERBATIM)
endfunction()

embed(Before.inc early.h)
embed(Between.inc set_aside.h)
embed(After.inc restore.h attributes.h atomics.h cache_hints.h intrinsics.h
      later_targets.h math.h host_integers.h allocation.h rtc_end.h)
embed(Runtime.inc rtc_begin.h)

ptxlower_add_objects(ptxlowerHeaders Embedded.cpp Before.inc Between.inc After.inc
                     Runtime.inc)
target_include_directories(ptxlowerHeaders PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
