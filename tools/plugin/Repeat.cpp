//===- Repeat.cpp - Repeats a failed compile without the header cache -----===//

#include "Repeat.h"
#include "Cache/Flags.h"
#include "Support/Signals.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <unistd.h>

using namespace clang;

namespace ptxlower {
namespace {

/// Holds the number of messages that were shown, and the suspect layer.
constexpr llvm::StringLiteral Variable = "PTXLOWER_REPEAT";
constexpr const char *Self = "/proc/self/exe";

/// Stands before clang's own client of diagnostics for the rest of the process.
class Relay : public DiagnosticConsumer {
public:
  explicit Relay(DiagnosticsEngine &Engine)
      : Client(*Engine.getClient()), Owned(Engine.takeClient()) {
    NumWarnings = Client.getNumWarnings();
    NumErrors = Client.getNumErrors();
    Engine.setClient(this);
  }
  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Client.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Client.EndSourceFile(); }
  void finish() override { Client.finish(); }
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (shows(Level))
      Client.HandleDiagnostic(Level, Info);
  }

protected:
  virtual bool shows(DiagnosticsEngine::Level Level) = 0;
  static bool isCounted(DiagnosticsEngine::Level Level) {
    return Level == DiagnosticsEngine::Warning ||
           Level == DiagnosticsEngine::Note;
  }

private:
  DiagnosticConsumer &Client;
  std::unique_ptr<DiagnosticConsumer> Owned;
};

class FirstTry final : public Relay, public Reliance {
public:
  explicit FirstTry(CompilerInstance &CI);
  void EndSourceFile() override;

private:
  bool shows(DiagnosticsEngine::Level Level) override;
  void changed() override;
  void repeat();
  void restoreHandlers();

  // A signal handler may not allocate, so all of these are kept ready.
  static inline FirstTry *Current = nullptr;
  std::vector<const char *> Arguments;
  std::vector<const char *> Environment;
  std::string Setting;
  std::array<struct sigaction, CrashSignals.size()> ClangsHandlers = {};
  unsigned Shown = 0;
};

class SecondTry final : public Relay {
public:
  SecondTry(DiagnosticsEngine &Engine, StringRef Setting, Store &Layers)
      : Relay(Engine), Layers(Layers), Suspect(Setting.split(' ').second) {
    llvm::to_integer(Setting.split(' ').first, Shown);
  }
  void EndSourceFile() override {
    Relay::EndSourceFile();
    if (!getNumErrors())
      Layers.drop(Suspect);
  }

private:
  bool shows(DiagnosticsEngine::Level Level) override {
    if (!Shown || Level == DiagnosticsEngine::Remark)
      return true;
    Shown = isCounted(Level) ? Shown - 1 : 0;
    return !isCounted(Level);
  }

  Store &Layers;
  std::string Suspect;
  unsigned Shown = 0;
};

} // namespace

FirstTry::FirstTry(CompilerInstance &CI)
    : Relay(CI.getDiagnostics()), Arguments{CI.getCodeGenOpts().Argv0},
      Environment{nullptr} {
  for (const std::string &Word : CI.getCodeGenOpts().CommandLineArgs)
    Arguments.push_back(Word.c_str());
  Arguments.push_back(nullptr);
  for (char **Each = environ; *Each; ++Each)
    Environment.push_back(*Each);
  Environment.push_back(nullptr);
  changed();

  Current = this;
  struct sigaction Action = {};
  Action.sa_flags = SA_ONSTACK | SA_NODEFER;
  Action.sa_handler = [](int Signal) {
    Current->repeat();
    Current->restoreHandlers();
    raise(Signal);
  };
  for (auto [Signal, Old] : llvm::zip(CrashSignals, ClangsHandlers))
    sigaction(Signal, &Action, &Old);
}

void FirstTry::changed() {
  Setting = (Variable + "=" + Twine(Shown) + " " + suspect()).str();
  Environment.front() = Setting.c_str();
}

void FirstTry::restoreHandlers() {
  for (auto [Signal, Old] : llvm::zip(CrashSignals, ClangsHandlers))
    sigaction(Signal, &Old, nullptr);
}

void FirstTry::repeat() {
  if (!isInvolved())
    return;
  // This removes the unfinished outputs.
  llvm::sys::RunInterruptHandlers();
  execve(Self, const_cast<char **>(Arguments.data()),
         const_cast<char **>(Environment.data()));
}

bool FirstTry::shows(DiagnosticsEngine::Level Level) {
  if (Level >= DiagnosticsEngine::Error)
    repeat();
  Shown += isCounted(Level);
  changed();
  return true;
}

void FirstTry::EndSourceFile() {
  Relay::EndSourceFile();
  withdraw();
  restoreHandlers();
}

Reliance *prepareRepeat(CompilerInstance &CI, Store &Layers) {
  if (std::optional<std::string> Setting =
          llvm::sys::Process::GetEnv(Variable)) {
    new SecondTry(CI.getDiagnostics(), *Setting, Layers);
    return nullptr;
  }
  // With -verify, clang's own client has to stay in place.
  if (static Reliance Never; findUncachedFlag(CI))
    return &Never;
  // Another program may have loaded clang, and a pipe can be read only once.
  const char *Program = CI.getCodeGenOpts().Argv0;
  const FrontendInputFile &Input = CI.getFrontendOpts().Inputs.front();
  if (!Program || !llvm::sys::fs::equivalent(Program, Self) ||
      !Input.isFile() || !llvm::sys::fs::is_regular_file(Input.getFile()))
    return nullptr;
  return new FirstTry(CI);
}

} // namespace ptxlower
