//===- Table.cpp - Options.td, as LLVM's OptTable -------------------------===//

#include "Options/Table.h"

using namespace llvm;
using namespace llvm::opt;

namespace ptxlower::options {

#define OPTTABLE_STR_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE

#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

const OptTable &table() {
  struct Table : GenericOptTable {
    Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Infos) {}
  };
  // Never destroyed, since a thread may still compile while the process exits.
  static const Table *Shared = new Table;
  return *Shared;
}

SmallVector<StringRef> choices(const Option &Option) {
  SmallVector<StringRef> Values;
  if (Option.getMetaVar().contains('|'))
    Option.getMetaVar().split(Values, '|');
  return Values;
}

} // namespace ptxlower::options
