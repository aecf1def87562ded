//===- Main.cpp - ptxlower-tblgen -----------------------------------------===//

#include "llvm/TableGen/Main.h"
#include "Backend.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  llvm::cl::ParseCommandLineOptions(Argc, Argv);
  return llvm::TableGenMain(
      Argv[0], [](llvm::raw_ostream &OS, const llvm::RecordKeeper &Records) {
        if (!ptxlower::verifyRecords(Records))
          return true;
        ptxlower::emitTable(Records, OS);
        return false;
      });
}
