//===- Finder.cpp - Finds a stored layer that a compile may use -----------===//

#include "Cache/Finder.h"
#include "Cache/Bytes.h"
#include "Cache/Flags.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {

Finder::Finder(CompilerInstance &CI, const Preamble &P, Store &Layers,
               llvm::vfs::FileSystem *Memory)
    : CI(CI), P(P), Layers(Layers), Memory(Memory),
      Search(CI.getPreprocessor().getHeaderSearchInfo(), Memory),
      Language(fingerprint(languageFlags(CI) + spell(P.Language) + P.Builtins)),
      WarningFlags(warningFlags(CI)) {}

std::string Finder::describe(ArrayRef<const PreambleStep *> Steps) const {
  std::string Text;
  for (const PreambleStep *S : Steps)
    Text += '\0' + S->Text + '\0' +
            (S->Folder.empty() ? "" : Search.identify(S->Folder));
  return Text;
}

std::string Finder::key(const Chain &Below, unsigned End) const {
  std::string Key = Language;
  for (const Link &L : Below.Links)
    Key += "-" + llvm::utohexstr(L.Contents->Stored.Hash);
  return Key + describe(P.stepsToRun(Below.end(), End));
}

uint64_t Finder::prefixDigest(unsigned End) const {
  std::vector<const PreambleStep *> Steps = P.stepsToRun(0, End);
  uint64_t Digest = llvm::xxh3_64bits(Language + describe(Steps));
  for (const PreambleStep &S : ArrayRef(P.Steps).take_front(End))
    if (S.Version)
      Digest = llvm::stable_hash_combine(Digest, S.Version);
  return Digest;
}

std::optional<StringRef> Finder::folder(unsigned Begin, unsigned End) const {
  std::vector<const PreambleStep *> Steps = P.stepsToRun(Begin, End);
  StringRef Folder;
  for (const PreambleStep *S : Steps)
    if (!S->Folder.empty()) {
      if (!Folder.empty() && Folder != S->Folder)
        return std::nullopt;
      Folder = S->Folder;
    }
  // A quoted name from another folder must not be found in this one.
  for (const PreambleStep *S : Steps)
    if (S->IsQuoted && S->Folder.empty() && !Folder.empty() &&
        CI.getFileManager().getOptionalFileRef(Folder.str() + "/" + S->Name))
      return std::nullopt;
  return Folder;
}

bool Finder::checkMacros(const Chain &Below, const Layer &L,
                         Finding &Into) const {
  std::vector<const FlagMacro *> Macros = Below.macrosAbove(P);
  const std::vector<ConsultedMacro> &Consulted = L.Conditions.Macros;
  std::string Differing;
  for (const FlagMacro *M : Macros)
    if (L.Conditions.mentions(M->Name) &&
        llvm::none_of(Consulted, [&](const ConsultedMacro &Known) {
          return Known.Directive == M->Directive;
        }))
      Differing += ", with '" + M->Directive + "'";
  for (const ConsultedMacro &Known : Consulted)
    if (llvm::none_of(Macros, [&](const FlagMacro *M) {
          return Known.Directive == M->Directive;
        }))
      Differing += ", without '" + Known.Directive + "'";
  if (Differing.empty())
    return true;
  Into.Detail = "this compile is" + Differing.substr(1);
  Into.Difference = llvm::xxh3_64bits(Differing);
  return false;
}

bool Finder::checkFiles(Finding &Into) {
  Link &Candidate = Into.Found;
  std::optional<Layer> Restamped;
  for (auto [Index, D] :
       llvm::enumerate(Candidate.Contents->Conditions.Files)) {
    Dependency::State Now = D.inspect(Memory);
    if (!D.agreesWith(Now)) {
      Into.Detail = D.Path;
      Into.Difference = llvm::stable_hash_combine(Index, Now.Hash);
      Into.ChangedStep =
          P.stepsToRun(Candidate.Begin, Candidate.End)[D.Step] - P.Steps.data();
      return false;
    }
    if (Now.Stamp && Now.Stamp != D.Stamp) {
      if (!Restamped)
        Restamped = *Candidate.Contents;
      Restamped->Conditions.Files[Index].Stamp = Now.Stamp;
    }
  }
  if (Restamped)
    Candidate.Contents = Layers.update(Candidate.Slot, std::move(*Restamped));
  return true;
}

/// A layer may run the first includes of a header ahead of that header if they
/// cannot tell the difference, and do nothing when they run again.
bool Finder::allowsEarlyIncludes(const Chain &Below,
                                 const Link &Candidate) const {
  auto IsUnknown = [&](const PreambleStep &Header, const Link &L) {
    const LayerConditions &Conditions = L.Contents->Conditions;
    StringRef Name = llvm::sys::path::filename(Header.Header);
    return (Header.Guard.empty() || !Conditions.mentions(Header.Guard)) &&
           llvm::none_of(Conditions.Files, [&](const Dependency &D) {
             return D.What == Dependency::Kind::Contents && !D.IsSystem &&
                    llvm::sys::path::filename(D.Path) == Name;
           });
  };
  for (const PreambleStep *S : P.stepsToRun(Candidate.Begin, Candidate.End)) {
    if (S->Includer && llvm::none_of(Candidate.Contents->Conditions.Files,
                                     [&](const Dependency &D) {
                                       return D.IsGuarded &&
                                              D.Path == S->Header;
                                     }))
      return false;
    while (S->Includer) {
      S = &P.Steps[*S->Includer];
      if (!IsUnknown(*S, Candidate) ||
          !llvm::all_of(Below.Links,
                        [&](const Link &L) { return IsUnknown(*S, L); }) ||
          llvm::any_of(P.Macros,
                       [&](const FlagMacro &M) { return M.Name == S->Guard; }))
        return false;
    }
  }
  return true;
}

Finding Finder::check(const Chain &Below, Link Candidate) {
  LayerRef L = Candidate.Contents;
  const LayerConditions &Conditions = L->Conditions;
  Finding F;
  F.Found = std::move(Candidate);
  if (!checkMacros(Below, *L, F)) {
    F.Result = Outcome::Macros;
  } else if (Conditions.WarningFlags &&
             Conditions.WarningFlags != WarningFlags) {
    F.Result = Outcome::WarningFlags;
    F.Difference = WarningFlags;
  } else if (uint64_t Result = Search.resultFor(Conditions.SoughtNames);
             Result != Conditions.SearchResult) {
    F.Result = Outcome::SearchPath;
    F.Difference = Result;
  } else if (!checkFiles(F)) {
    F.Result = Outcome::Changed;
  } else if (L->NeededBytes && L->NeededBytes <= Layers.limit()) {
    F.Result = Outcome::Written;
  } else if (!L->AST) {
    F.Result = L->NeededBytes ? Outcome::NoRoom : Outcome::Refused;
    F.Detail = L->Refusal;
  } else if (!allowsEarlyIncludes(Below, F.Found)) {
    F.Result = Outcome::Refused;
    F.Detail = "they depend on the header that includes them";
  } else {
    F.Result = Outcome::Hit;
  }
  // A layer for other flags is still good for those.
  if (llvm::is_contained(
          {Outcome::Macros, Outcome::WarningFlags, Outcome::SearchPath},
          F.Result))
    F.Found.Slot.clear();
  return F;
}

Finding Finder::find(const Chain &Below, unsigned End) {
  std::string Key = key(Below, End);
  Finding Closest;
  for (unsigned I = 0; I < Store::SlotsPerKey; ++I) {
    std::string Slot = Layers.slot(Key, I);
    LayerRef Stored = Layers.load(Slot);
    if (!Stored)
      continue;
    Finding F = check(Below, {Stored, Slot, Below.end(), End});
    if (F.Result == Outcome::Hit || F.isFinal())
      return F;
    if (!F.Found.Slot.empty())
      Layers.forget(Slot);
    if (Closest.Result == Outcome::FirstUse || !F.Found.Slot.empty())
      Closest = std::move(F);
  }
  return Closest;
}

} // namespace ptxlower
