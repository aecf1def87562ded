//===- Reader.h - Turns options into Settings -----------------------------===//

#ifndef PTXLOWER_OPTIONS_READER_H
#define PTXLOWER_OPTIONS_READER_H

#include "Options/Parser.h"

namespace ptxlower {

/// Reader.cpp says what each option does, and Settings.cpp settles those whose
/// order must not matter.
class Reader final : public OptionSink {
public:
  explicit Reader(Front Whose);

  llvm::Error take(const llvm::opt::Arg &Option) override;
  void note(const llvm::opt::Arg &Option,
            llvm::ArrayRef<const char *> Spelling) override;
  llvm::Error refuse(const llvm::Twine &Reason) override;
  llvm::Error takeClangs(const llvm::opt::Arg &Option,
                         llvm::ArrayRef<const char *> Spelling) override;
  llvm::Error takeUnknown(llvm::StringRef Word, llvm::Error Complaint) override;
  llvm::Expected<Settings> finish(ReleaseFinder Find);

private:
  llvm::Error readFiles(llvm::StringRef List);
  llvm::Error setLanguage(llvm::StringRef Name);
  llvm::Error setStandard(llvm::StringRef Name);
  llvm::Error disablePasses(llvm::StringRef Names);
  llvm::Error lack(llvm::StringRef Feature, llvm::StringRef Flag);
  void stopAfter(Phase Named);
  void addMacros(llvm::StringRef Flag, llvm::StringRef List);
  void addPaths(Words &To, llvm::StringRef List, llvm::StringRef Flag = "");
  void addWarnings(llvm::StringRef Messages,
                   llvm::ArrayRef<llvm::StringRef> Prefixes);
  llvm::Error addThreads(const llvm::opt::Arg &Option);
  void addRuleTarget(llvm::StringRef Name);
  bool isNvcc() const { return S.Whose == Front::Nvcc; }

  void settleMath();
  void settleDebugging();
  void settleFrontend();
  /// What a newer toolkit may know is left to its nvcc.
  llvm::Error unlessNewer(llvm::Error Complaint);
  llvm::Error settleUnknown();
  llvm::Error settleTargets();
  llvm::Error refuseLTO(llvm::StringRef Code);
  llvm::Error addNvccTarget(llvm::StringRef Name);

  Settings S;
  Words Architectures;
  Words Codes;
  Words Gencodes;
  std::optional<bool> StaticStubs;
  std::optional<bool> PreciseDivision;
  std::optional<bool> PreciseSquareRoot;
  std::string FastCompile = "0";
  bool Debugs = false;
  bool OptimizesAnyway = false;
  bool HasLineInfo = false;
  bool WantsObject = false;
  bool NamesOutputKind = false;
  bool KeepsFunctions = false;
  bool KeepsFiles = false;
  std::string KeptFolder = ".";
  std::string HostLevel;
  Words OwnHostFlags;
  Words Unknown;
  std::string FirstComplaint;
  bool ForwardsToCompiler = false;
  bool ForwardsToLinker = false;
  unsigned FileDepth = 0;
};

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_READER_H
