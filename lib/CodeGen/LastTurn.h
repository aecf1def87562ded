//===- LastTurn.h - Ends a pipelined loop in the middle -------------------===//

#ifndef PTXLOWER_CODEGEN_LASTTURN_H
#define PTXLOWER_CODEGEN_LASTTURN_H

namespace llvm {
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace ptxlower {

// A pipelined loop skips the rest of its last turn. Both of these need a loop
// in simplified LCSSA form.

/// Lets the test for that end the loop as well.
void shareLastTurnTest(llvm::Loop &L, llvm::ScalarEvolution &Evolution);

/// Where unrolling left that skip in front of an exit, leaves at once. Updates
/// no analysis.
void skipStraightToExit(llvm::Loop &L);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_LASTTURN_H
