# Everything that runs on a GPU goes to one folder, which can be copied there.
set(folder ${PROJECT_BINARY_DIR}/gpu)
set(examples ${PROJECT_SOURCE_DIR}/examples)

add_executable(execution-tests
  Inputs/AtomicTests.cpp Inputs/BlockTests.cpp Inputs/Main.cpp Inputs/MatrixTests.cpp)
add_executable(time-kernels ${PROJECT_SOURCE_DIR}/bench/TimeKernels.cpp)
foreach(program execution-tests time-kernels)
  target_include_directories(${program} PRIVATE Inputs)
  target_link_libraries(${program} PRIVATE ptxlowerOptions ${CMAKE_DL_LIBS})
  target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endforeach()
configure_file(Inputs/run ${folder}/run COPYONLY)

set(CMAKE_CURRENT_BINARY_DIR ${folder})
ptxlower_add_ptx(sm_80 ARCHITECTURE sm_80 OPTIONS --no-cache SOURCES Inputs/atomics.cu
  Inputs/block.cu Inputs/wmma.cu ${examples}/attention_tile.cu ${examples}/wmma_gemm.cu)
ptxlower_add_ptx(sm_90 ARCHITECTURE sm_90a OPTIONS --no-cache SOURCES Inputs/atomics.cu
  ${examples}/cluster_reduce.cu ${examples}/tma_wgmma_gemm.cu)
# They need the toolkit, which building ptxlower itself does not.
set_target_properties(sm_80 sm_90 PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(gpu-files DEPENDS execution-tests time-kernels sm_80 sm_90)
