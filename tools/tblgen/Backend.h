//===- Backend.h - The table's TableGen backend ---------------------------===//

#ifndef PTXLOWER_TBLGEN_BACKEND_H
#define PTXLOWER_TBLGEN_BACKEND_H

namespace llvm {
class RecordKeeper;
class raw_ostream;
} // namespace llvm

namespace ptxlower {

/// Reports each inconsistent record. Returns true if there was none.
bool verifyRecords(const llvm::RecordKeeper &Records);

/// Writes the constant data that lib/Builtins/Table.cpp includes.
void emitTable(const llvm::RecordKeeper &Records, llvm::raw_ostream &OS);

} // namespace ptxlower

#endif // PTXLOWER_TBLGEN_BACKEND_H
