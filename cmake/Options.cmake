# How all of ptxlower is compiled and linked.
add_library(ptxlowerOptions INTERFACE)
target_compile_features(ptxlowerOptions INTERFACE cxx_std_17)
target_include_directories(ptxlowerOptions INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(ptxlowerOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
math(EXPR version_number
  "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
# NDEBUG, in every build type: LLVM's inline code must match its libraries.
target_compile_definitions(ptxlowerOptions INTERFACE NDEBUG
  PTXLOWER_VERSION="${PROJECT_VERSION}" PTXLOWER_VERSION_NUMBER="${version_number}"
  PTXLOWER_ENABLE_ASSERTIONS=$<BOOL:${PTXLOWER_ENABLE_ASSERTIONS}>)
target_compile_options(ptxlowerOptions INTERFACE
  # Whoever installs it has another compiler, with other warnings.
  -Wall -Wextra $<$<AND:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<NOT:$<BOOL:${SKBUILD}>>>:-Werror>
  $<$<CXX_COMPILER_ID:Clang>:-fpch-instantiate-templates>
  # GCC inlines clang's lazy pointers, and then sees a null in a branch that is never taken.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>
  # It also minds the copy of an unset member in LLVM's iterators.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>
  -fno-exceptions -fno-rtti -fvisibility-inlines-hidden -fno-semantic-interposition
  $<$<CONFIG:Release>:-O2>)
# lld links LLVM in a few seconds, and in any order. The header cache keys its
# entries on the build ID.
target_link_options(ptxlowerOptions INTERFACE
  -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld
  LINKER:--build-id,--gc-sections,--as-needed
  $<$<CONFIG:Release>:LINKER:--strip-debug>)

if(PTXLOWER_PORTABLE)
  target_link_options(ptxlowerOptions INTERFACE -static-libstdc++ -static-libgcc)
endif()

function(ptxlower_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC ptxlowerOptions)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# Hides every symbol of a shared library but those in the version script `map`.
function(ptxlower_export_only target map)
  target_link_options(${target} PRIVATE LINKER:--version-script=${map})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${map})
endfunction()

# bench/hot_functions.py fills this list, which the linker keeps side by side.
set(PTXLOWER_HOT_FUNCTIONS ${PROJECT_BINARY_DIR}/hot-functions.txt)
if(NOT EXISTS ${PTXLOWER_HOT_FUNCTIONS})
  file(TOUCH ${PTXLOWER_HOT_FUNCTIONS})
endif()

# Links the compiler, LLVM included. The wrappers are in lib/Support/Capture.cpp and
# lib/Driver/Clang/Positions.cpp.
function(ptxlower_link_compiler target)
  target_link_libraries(${target} PRIVATE ptxlowerDriver ptxlowerSupport ${PTXLOWER_CORE})
  target_link_options(${target} PRIVATE
    LINKER:--wrap=_ZN4llvm4errsEv,--wrap=_ZN4llvm4outsEv,--wrap=exit
    LINKER:--wrap=_ZNK5clang13SourceManager14getPresumedLocENS_14SourceLocationEb
    LINKER:--wrap=_ZNK5clang13SourceLocExpr17EvaluateInContextERKNS_10ASTContextEPKNS_4ExprE
    LINKER:--wrap=_ZN5clang14PredefinedExpr11ComputeNameB5cxx11ENS_19PredefinedIdentKindEPKNS_4DeclEb
    LINKER:--symbol-ordering-file=${PTXLOWER_HOT_FUNCTIONS},--no-warn-symbol-ordering)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${PTXLOWER_HOT_FUNCTIONS})
endfunction()

# A new pass is found without a reconfigure. In a parent project, that would break `ninja -n`.
if(PROJECT_IS_TOP_LEVEL)
  set(PTXLOWER_WATCH_FOLDERS CONFIGURE_DEPENDS)
endif()
