//===- Index.cpp - The counters, sightings and locks of a folder ----------===//

#include "Cache/Index.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ExponentialBackoff.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace ptxlower {

static constexpr size_t CounterCells = 64;
static constexpr size_t BytesCell = CounterCells - 1;

namespace {
enum LockedByte : uint8_t { FolderByte, CountersByte, FirstKeyByte };
} // namespace

Index::Index(StringRef Folder)
    : Descriptor(open((Folder + "/index").str().c_str(),
                      O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {}

Index::~Index() {
  if (*this)
    close(Descriptor);
}

/// Gives up in the end, since the owner may be suspended.
bool Index::lock(uint64_t Byte, unsigned PatienceInSeconds) const {
  struct flock Range = {};
  Range.l_type = F_WRLCK;
  Range.l_start = static_cast<off_t>(Byte);
  Range.l_len = 1;
  std::optional<ExponentialBackoff> Backoff;
  while (fcntl(Descriptor, F_OFD_SETLK, &Range) != 0) {
    if (errno != EAGAIN)
      return false;
    if (!Backoff)
      Backoff.emplace(std::chrono::seconds(PatienceInSeconds), 1ms, 20ms);
    if (!Backoff->waitForNextAttempt())
      return false;
  }
  return true;
}

bool Index::lockFolder() const { return lock(FolderByte, 10); }

void Index::lockKey(uint64_t Hash) const {
  lock(FirstKeyByte + static_cast<uint32_t>(Hash) / 2, 60);
}

uint64_t Index::read(size_t Cell) const {
  uint64_t Value = 0;
  std::ignore = pread(Descriptor, &Value, sizeof(Value), Cell * sizeof(Value));
  return Value;
}

void Index::write(size_t Cell, uint64_t Value) const {
  std::ignore = pwrite(Descriptor, &Value, sizeof(Value), Cell * sizeof(Value));
}

uint64_t Index::counter(size_t Number) const { return read(Number); }

void Index::increment(size_t Number) const {
  if (lock(CountersByte, 1))
    write(Number, read(Number) + 1);
}

uint64_t Index::bytes() const { return read(BytesCell); }

void Index::setBytes(uint64_t Bytes) const { write(BytesCell, Bytes); }

uint64_t Index::exchangeSighting(size_t Cell, uint64_t Mark) const {
  uint64_t Before = read(CounterCells + Cell);
  if (Before != Mark)
    write(CounterCells + Cell, Mark);
  return Before;
}

void Index::reset() const { std::ignore = ftruncate(Descriptor, 0); }

} // namespace ptxlower
