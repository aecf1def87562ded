//===- Layer.cpp - The manifest of a layer --------------------------------===//

#include "Cache/Layer.h"
#include "Cache/Bytes.h"

using namespace llvm;

namespace ptxlower {

static uint32_t hashIdentifier(StringRef Name) { return xxh3_64bits(Name); }

void LayerConditions::setIdentifiers(ArrayRef<StringRef> Names) {
  std::vector<uint32_t> Hashes;
  transform(Names, std::back_inserter(Hashes), hashIdentifier);
  sort(Hashes);
  Identifiers.assign(reinterpret_cast<const char *>(Hashes.data()),
                     Hashes.size() * sizeof(uint32_t));
}

bool LayerConditions::mentions(StringRef Identifier) const {
  return binary_search(
      ArrayRef(reinterpret_cast<const uint32_t *>(Identifiers.data()),
               Identifiers.size() / sizeof(uint32_t)),
      hashIdentifier(Identifier));
}

static auto fields(StoredRange &V) {
  return std::tie(V.Begin, V.End, V.EndsAtToken);
}
static auto fields(StoredFix &V) { return std::tie(V.Remove, V.Insert); }
static auto fields(StoredMessage &V) {
  return std::tie(V.ID, V.Level, V.Location, V.Text, V.Ranges, V.Fixes);
}
static auto fields(DeferredMessages &V) {
  return std::tie(V.Function, V.Messages);
}
static auto fields(ConsultedMacro &V) {
  return std::tie(V.Directive, V.Offset, V.IsAbsorbed);
}
static auto fields(Prerequisite &V) {
  return std::tie(V.Name, V.Step, V.IsSystem);
}
static auto fields(StoredEmission &V) { return std::tie(V.What, V.Subject); }
static auto fields(PushedMacro &V) { return std::tie(V.Name, V.Location); }
static auto fields(StoredSection &V) {
  return std::tie(V.Name, V.First, V.Flags);
}
static auto fields(LayerConditions &V) {
  return std::tie(V.Files, V.SoughtNames, V.SearchResult, V.Macros,
                  V.Identifiers, V.WarningFlags, V.AsksForPositions,
                  V.SpoilsOutlinesBelow);
}
static auto fields(LayerEffects &V) {
  return std::tie(V.Source, V.StepOffsets, V.Anchor, V.Messages, V.Deferred,
                  V.Prerequisites, V.Emissions, V.RequiredTypes, V.CalledByName,
                  V.Adjusted, V.Sections, V.PoppedWarnings, V.PushedWarnings,
                  V.Counter, V.PushedMacros, V.UsedByHost, V.ExternalUsedByHost,
                  V.UnusedFields, V.Referenced);
}
static auto fields(Layer &V) {
  return std::tie(V.Conditions, V.Effects, V.Refusal, V.NeededBytes, V.IsProven,
                  V.Stored);
}

std::string Layer::manifest() const {
  std::string Bytes = toBytes(*this);
  return Bytes + toBytes(xxh3_64bits(Bytes));
}

std::optional<Layer> Layer::parse(StringRef Manifest) {
  if (Manifest.size() < sizeof(uint64_t) ||
      xxh3_64bits(Manifest.drop_back(sizeof(uint64_t))) !=
          support::endian::read64<endianness::native>(Manifest.end() -
                                                      sizeof(uint64_t)))
    return std::nullopt;
  return fromBytes<Layer>(Manifest);
}

} // namespace ptxlower
