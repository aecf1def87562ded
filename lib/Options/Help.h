//===- Help.h - Lists the options for people ------------------------------===//

#ifndef PTXLOWER_OPTIONS_HELP_H
#define PTXLOWER_OPTIONS_HELP_H

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace ptxlower {

void printHelp(llvm::raw_ostream &OS);
void printNvccHelp(llvm::raw_ostream &OS);
/// docs/options.md.
void printOptionsPage(llvm::raw_ostream &OS);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_HELP_H
