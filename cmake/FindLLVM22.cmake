# Finds LLVM and clang, and refuses any version but the one whose internals
# ptxlower is written against.
set(PTXLOWER_LLVM_MAJOR 22)

find_package(LLVM CONFIG HINTS /usr/lib/llvm-${PTXLOWER_LLVM_MAJOR}/lib/cmake/llvm)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "ptxlower needs LLVM ${PTXLOWER_LLVM_MAJOR}, and found none. "
    "Run tools/bootstrap build, or set LLVM_DIR.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL PTXLOWER_LLVM_MAJOR)
  message(FATAL_ERROR "ptxlower needs LLVM ${PTXLOWER_LLVM_MAJOR}, but found "
    "${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}. Set LLVM_DIR to version "
    "${PTXLOWER_LLVM_MAJOR}'s lib/cmake/llvm.")
endif()
set(PTXLOWER_CLANG ${LLVM_TOOLS_BINARY_DIR}/clang++)

# Clang's CMake package ties its archives to the shared libLLVM, so name them.
set(PTXLOWER_STATIC_LLVM)
foreach(name CodeGen Frontend Driver Options Parse Serialization Sema Analysis
             AnalysisLifetimeSafety APINotes ASTMatchers Edit Support AST Lex Basic)
  find_library(PTXLOWER_CLANG_${name} libclang${name}.a
    PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
  mark_as_advanced(PTXLOWER_CLANG_${name})
  list(APPEND PTXLOWER_STATIC_LLVM ${PTXLOWER_CLANG_${name}})
endforeach()
foreach(name NVPTXCodeGen NVPTXDesc NVPTXInfo Coverage FrontendDriver FrontendHLSL
             FrontendOffloading FrontendOpenMP IRReader LTO Linker Option Passes
             Plugins WindowsDriver)
  list(APPEND PTXLOWER_STATIC_LLVM LLVM${name})
endforeach()
# No GPU compile uses Polly, which Debian ships in another package.
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport)

if(PTXLOWER_PORTABLE)
  get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE "zstd::libzstd_shared" ${LLVM_LIBRARY_DIR}/libzstd.a)
  set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
endif()
