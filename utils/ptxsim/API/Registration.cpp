//===- Registration.cpp - The calls that nvcc and clang generate ----------===//

#include "API/Registration.h"
#include <cuda_runtime_api.h>

using namespace ptxsim;

namespace {

/// A fat binary, which is parsed when it is first needed.
struct Binary {
  std::vector<const void *> Images;
  Module *Parsed = nullptr;
  /// The host's pointer to each managed variable.
  std::vector<std::pair<void **, std::string>> Managed = {};

  Module &module() {
    if (!Parsed)
      Parsed = &loadImages("<fat binary>", Images);
    return *Parsed;
  }
};

struct Configuration {
  dim3 Grid;
  dim3 Block;
  size_t SharedBytes;
  void *Stream;
};

thread_local std::vector<Configuration> Configurations;

using Symbol = std::pair<Binary *, std::string>;

} // namespace

static std::map<const void *, Symbol> &symbols() {
  static auto *All = new std::map<const void *, Symbol>;
  return *All;
}

static const Symbol &lookUp(const void *HostAddress) {
  auto Found = symbols().find(HostAddress);
  if (Found == symbols().end())
    fail(Status::NotFound, "the kernel or variable was not registered");
  return Found->second;
}

Kernel &ptxsim::registeredKernel(const void *Stub) {
  const auto &[Owner, Name] = lookUp(Stub);
  return findKernel(Owner->module(), Name);
}

const Variable &ptxsim::registeredVariable(const void *Shadow) {
  const auto &[Owner, Name] = lookUp(Shadow);
  return findVariable(Owner->module(), Name);
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {

/// The wrapper has a magic number and a version, and then the address of the
/// fat binary. After a device link that holds no PTX, so version 2 lists the
/// parts.
Binary *__cudaRegisterFatBinary(const void *const *Wrapper) {
  if (reinterpret_cast<uint64_t>(Wrapper[0]) >> 32 != 2)
    return new Binary{{Wrapper[1]}};
  auto *Linked = new Binary{{}};
  for (auto *Part = static_cast<const void *const *>(Wrapper[2]); *Part; ++Part)
    Linked->Images.push_back(*Part);
  return Linked;
}
void __cudaUnregisterFatBinary(Binary *) {}

void __cudaRegisterFunction(Binary *Owner, const void *Stub, char *,
                            const char *Name) {
  symbols()[Stub] = {Owner, Name};
}
void __cudaRegisterVar(Binary *Owner, const void *Shadow, char *,
                       const char *Name) {
  symbols()[Shadow] = {Owner, Name};
}
void __cudaRegisterManagedVar(Binary *Owner, void **Pointer, char *,
                              const char *Name) {
  Owner->Managed.emplace_back(Pointer, Name);
}

char __cudaInitModule(Binary *Owner) {
  return !guarded([&] {
    for (const auto &[Pointer, Name] : Owner->Managed) {
      std::memcpy(static_cast<void *>(Pointer),
                  &findVariable(Owner->module(), Name).Address, sizeof(void *));
      symbols()[*Pointer] = {Owner, Name};
    }
  });
}
void __cudaRegisterFatBinaryEnd(Binary *Owner) { __cudaInitModule(Owner); }

unsigned __cudaPushCallConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                                     void *Stream) {
  Configurations.push_back({Grid, Block, SharedBytes, Stream});
  return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3 *Grid, dim3 *Block,
                                       size_t *SharedBytes, void **Stream) {
  const Configuration &Last = Configurations.back();
  std::tie(*Grid, *Block, *SharedBytes, *Stream) =
      std::tie(Last.Grid, Last.Block, Last.SharedBytes, Last.Stream);
  Configurations.pop_back();
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void **Handle, const void *Stub) {
  *Handle = Stub;
  return cudaSuccess;
}
cudaError_t __cudaLaunchKernel(const void *Handle, dim3 Grid, dim3 Block,
                               void **Arguments, size_t SharedBytes,
                               cudaStream_t Stream) {
  return cudaLaunchKernel(Handle, Grid, Block, Arguments, SharedBytes, Stream);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
