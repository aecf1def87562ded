# What a project gets from find_package(ptxlower) and from FetchContent alike.
# It builds on ptxlower::nvcc and ptxlower::module, the plugin's file.

# The ptxlower command is a link beside ptxlower-nvcc.
if(NOT TARGET ptxlower::driver)
  add_executable(ptxlower::driver IMPORTED GLOBAL)
  if(TARGET ptxlowerTool)
    get_target_property(ptxlower_folder ptxlowerTool RUNTIME_OUTPUT_DIRECTORY)
    add_dependencies(ptxlower::driver ptxlowerTool)
  else()
    get_target_property(ptxlower_folder ptxlower::nvcc LOCATION)
    cmake_path(GET ptxlower_folder PARENT_PATH ptxlower_folder)
  endif()
  set_target_properties(ptxlower::driver PROPERTIES IMPORTED_LOCATION ${ptxlower_folder}/ptxlower)
endif()

if(NOT TARGET ptxlower::plugin)
  add_library(ptxlower::plugin INTERFACE IMPORTED GLOBAL)
  if(TARGET ptxlowerPlugin)
    set(ptxlower_file $<TARGET_FILE:ptxlowerPlugin>)
    # With Ninja, objects wait for custom targets but not for libraries.
    add_custom_target(ptxlowerPluginBuilt)
    add_dependencies(ptxlowerPluginBuilt ptxlowerPlugin)
    add_dependencies(ptxlower::plugin ptxlowerPluginBuilt)
  else()
    get_target_property(ptxlower_file ptxlower::module LOCATION)
  endif()
  # The second flag makes objects rebuild when the plugin changes.
  foreach(flag -fplugin -Xclang=-fdepfile-entry)
    target_compile_options(ptxlower::plugin INTERFACE
      $<$<COMPILE_LANGUAGE:CUDA>:${flag}=${ptxlower_file}>)
  endforeach()
  # As with nvcc, the program then also runs on a newer GPU.
  target_compile_options(ptxlower::plugin INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--cuda-include-ptx=all>)
endif()

# ptxlower_add_ptx(<target> SOURCES <file>... [ARCHITECTURE sm_NN] [OPTIONS <flag>...])
#
# Compiles each source to <name>.ptx in a folder named after the target, whose
# property PTX_FILES lists them.
function(ptxlower_add_ptx target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ARCHITECTURE "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: ptxlower_add_ptx(<target> SOURCES <file>... "
      "[ARCHITECTURE sm_NN] [OPTIONS <flag>...])")
  endif()
  if(arg_ARCHITECTURE)
    list(APPEND arg_OPTIONS --cuda-gpu-arch=${arg_ARCHITECTURE})
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.ptx)
  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(output ${folder}/${name}.ptx)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND ptxlower::driver ${arg_OPTIONS} ${source} -o ${output} -MD -MF ${output}.d
      DEPENDS ${source} ptxlower::nvcc
      DEPFILE ${output}.d
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES PTX_FILES "${outputs}")
endfunction()
