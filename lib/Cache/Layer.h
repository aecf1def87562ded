//===- Layer.h - A precompiled header, and all that goes with it ----------===//

#ifndef PTXLOWER_CACHE_LAYER_H
#define PTXLOWER_CACHE_LAYER_H

#include "Cache/Dependency.h"

namespace ptxlower {

/// Source locations and declarations are in the numbering of clang's writer.
using StoredLocation = uint32_t;
using StoredDecl = uint64_t;

struct StoredRange {
  StoredLocation Begin = 0;
  StoredLocation End = 0;
  bool EndsAtToken = false;
};

struct StoredFix {
  StoredRange Remove;
  std::string Insert;
};

struct StoredMessage {
  uint32_t ID = 0;
  uint8_t Level = 0;
  StoredLocation Location = 0;
  std::string Text;
  std::vector<StoredRange> Ranges;
  std::vector<StoredFix> Fixes;
};

/// Messages that count only if a __host__ __device__ function is emitted.
struct DeferredMessages {
  StoredDecl Function = 0;
  std::vector<StoredMessage> Messages;
};

/// A macro of the command line that the layer's headers looked at.
struct ConsultedMacro {
  std::string Directive;
  /// Of the directive in the layer's source.
  uint32_t Offset = 0;
  /// The headers changed it, so the directive must not run again after them.
  bool IsAbsorbed = false;
};

/// An entry of a make rule's prerequisites.
struct Prerequisite {
  std::string Name;
  uint32_t Step = 0;
  bool IsSystem = false;
};

struct StoredEmission {
  uint8_t What = 0;
  StoredDecl Subject = 0;
};

struct PushedMacro {
  std::string Name;
  /// Of the definition, if there was one.
  StoredLocation Location = 0;
};

struct StoredSection {
  std::string Name;
  StoredDecl First = 0;
  int32_t Flags = 0;
};

/// What must hold for a compile to use a layer, beyond the layer's key.
struct LayerConditions {
  std::vector<Dependency> Files;
  /// The names that were looked up in the search path, and a digest of the
  /// folders that have any of them.
  std::vector<std::string> SoughtNames;
  uint64_t SearchResult = 0;
  std::vector<ConsultedMacro> Macros;
  /// Sorted 32-bit hashes of the names that no other macro may have.
  std::string Identifiers;
  /// A digest of the warning flags, or 0 if they make no difference.
  uint64_t WarningFlags = 0;
  /// It, or a layer below, has a function that can ask where it is called from.
  bool AsksForPositions = false;
  /// It depends on more of the layers below than their outlines have.
  bool SpoilsOutlinesBelow = false;

  void setIdentifiers(llvm::ArrayRef<llvm::StringRef> Names);
  bool mentions(llvm::StringRef Identifier) const;
};

/// What parsing the layer's headers does that a precompiled header does not.
struct LayerEffects {
  /// The start of the layer's own source, and each step's offset in that.
  StoredLocation Source = 0;
  std::vector<uint32_t> StepOffsets;
  /// For the prelude, a file that holds all layers in their order.
  StoredLocation Anchor = 0;
  std::vector<StoredMessage> Messages;
  std::vector<DeferredMessages> Deferred;
  std::vector<Prerequisite> Prerequisites;
  std::vector<StoredEmission> Emissions;
  /// Types from below that it needs complete, and debug info then describes.
  std::vector<StoredDecl> RequiredTypes;
  /// Functions that CodeGen may call by their C names, without a declaration.
  std::vector<StoredDecl> CalledByName;
  /// Declarations from below that it changes in ways that clang does not store.
  std::vector<StoredDecl> Adjusted;
  std::vector<StoredSection> Sections;
  /// How many states of `#pragma diagnostic push` it pops from below, and where
  /// it pushes those that it leaves.
  uint32_t PoppedWarnings = 0;
  std::vector<StoredLocation> PushedWarnings;

  // These cover the layers below as well.
  uint32_t Counter = 0;
  std::vector<PushedMacro> PushedMacros;
  std::vector<StoredDecl> UsedByHost;
  std::vector<StoredDecl> ExternalUsedByHost;
  std::vector<StoredDecl> UnusedFields;
  std::vector<StoredDecl> Referenced;
};

struct Layer {
  LayerConditions Conditions;
  LayerEffects Effects;
  /// Why these headers cannot be cached. If set, there is no AST.
  std::string Refusal;
  /// If the AST did not fit, the size limit that it needs.
  uint64_t NeededBytes = 0;
  /// It has given the same module as the text of its headers.
  bool IsProven = false;
  /// A header changed while it was built. Such a layer is not stored.
  bool IsStale = false;
  /// The AST's file. Its hash is the layer's identity.
  Dependency Stored;
  std::shared_ptr<llvm::MemoryBuffer> AST;

  /// All but the AST, behind a checksum.
  std::string manifest() const;
  static std::optional<Layer> parse(llvm::StringRef Manifest);
};

using LayerRef = std::shared_ptr<const Layer>;

} // namespace ptxlower

#endif // PTXLOWER_CACHE_LAYER_H
