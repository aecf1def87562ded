file(GLOB_RECURSE sources ${PTXLOWER_WATCH_FOLDERS} *.cpp)
ptxlower_add_objects(ptxlowerCodeGen ${sources})
target_precompile_headers(ptxlowerCodeGen PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
