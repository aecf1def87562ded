# Everything that runs on a GPU goes to one folder, which can be copied there.
set(folder ${PROJECT_BINARY_DIR}/gpu)
set(examples ${PROJECT_SOURCE_DIR}/examples)

add_executable(execution-tests
  Inputs/AtomicTests.cpp Inputs/BlockTests.cpp Inputs/Main.cpp Inputs/MatrixTests.cpp)
add_executable(time-kernels ${PROJECT_SOURCE_DIR}/bench/TimeKernels.cpp)
add_library(time-launches MODULE ${PROJECT_SOURCE_DIR}/bench/TimeLaunches.cpp)
foreach(program execution-tests time-kernels time-launches)
  target_include_directories(${program} PRIVATE Inputs)
  target_link_libraries(${program} PRIVATE ptxlowerOptions ${CMAKE_DL_LIBS})
  target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${folder} LIBRARY_OUTPUT_DIRECTORY ${folder})
endforeach()
configure_file(Inputs/run ${folder}/run COPYONLY)

set(CMAKE_CURRENT_BINARY_DIR ${folder})
set(for_sm_80 Inputs/atomics.cu Inputs/block.cu Inputs/wmma.cu ${examples}/attention_tile.cu
  ${examples}/histogram.cu ${examples}/wmma_gemm.cu)
set(for_sm_90 Inputs/atomics.cu ${examples}/cluster_reduce.cu ${examples}/multicast_gemm.cu
  ${examples}/tma_wgmma_gemm.cu)
ptxlower_add_ptx(sm_80 ARCHITECTURE sm_80 OPTIONS --no-cache SOURCES ${for_sm_80})
ptxlower_add_ptx(sm_90 ARCHITECTURE sm_90a OPTIONS --no-cache SOURCES ${for_sm_90})

# nvcc's PTX for the same sources checks the simulator, and the tests themselves.
find_program(PTXLOWER_NVCC nvcc HINTS ENV CUDA_HOME PATH_SUFFIXES bin)
set(stand_ins ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/builtins_for_nvcc.cuh)
foreach(target sm_80 sm_90a)
  string(SUBSTRING ${target} 0 5 name)
  foreach(source IN LISTS for_${name})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM stem)
    set(output ${folder}/nvcc/${name}.ptx/${stem}.ptx)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/nvcc/${name}.ptx
      COMMAND ${PTXLOWER_NVCC} -ptx -w -arch=${target} -include ${stand_ins} ${source} -o ${output}
      DEPENDS ${source} ${stand_ins}
      VERBATIM)
    list(APPEND from_nvcc ${output})
  endforeach()
endforeach()

# They need the toolkit, which building ptxlower itself does not.
set_target_properties(sm_80 sm_90 PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(gpu-files DEPENDS execution-tests time-kernels time-launches sm_80 sm_90 ${from_nvcc})
