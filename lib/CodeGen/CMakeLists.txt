ptxlower_add_objects(ptxlowerCodeGen
  AtomicEmitter.cpp
  AtomicMarkers.cpp
  BuiltinCall.cpp
  CheckOperands.cpp
  Context.cpp
  Finishing.cpp
  InlinePTX.cpp
  Int128Conversions.cpp
  KernelAttributes.cpp
  Libdevice.cpp
  LowerAtomics.cpp
  LowerBuiltins.cpp
  LowerToAtomic.cpp
  LowerToExp2Series.cpp
  LowerToInlinePTX.cpp
  LowerToIntrinsic.cpp
  LowerToInvariantLoad.cpp
  OperandTags.cpp
  Passes.cpp
  RuntimeStubs.cpp
  SortModule.cpp
  SpecializeAddresses.cpp
  StateSpaces.cpp
  Unrolling.cpp
  WideAccesses.cpp)
target_precompile_headers(ptxlowerCodeGen PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
