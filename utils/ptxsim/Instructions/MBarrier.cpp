//===- MBarrier.cpp - mbarrier --------------------------------------------===//

#include "MBarrier.h"

using namespace llvm;

namespace ptxsim {

MBarrier &MBarrier::at(Thread &T, Space Named, uint64_t Address) {
  if (Named == Space::Generic && spaceOf(Address) != Space::Cluster)
    fail(Status::InvalidAddressSpace, "an mbarrier must be in shared memory");
  return *reinterpret_cast<MBarrier *>(T.access(
      Named, Address, sizeof(MBarrier), sizeof(MBarrier), /*Writes=*/false));
}

void MBarrier::change(int64_t Arrivals, int64_t Bytes) {
  Pending -= Arrivals;
  Transactions += Bytes;
  if (Pending < 0)
    fail(Status::LaunchFailure,
         "the mbarrier gets more arrivals than it expects");
  if (Pending || Transactions)
    return;
  Phase ^= 1;
  Pending = Expected;
}

static Action decodeArrive(Decoder &D, Space Named, bool Drops) {
  bool Expects = D.take("expect_tx");
  D.take("noComplete");
  Value State = D.destination();
  Value At = D.address();
  Value Amount = D.operandsLeft() ? D.source() : Value{ZeroRegister, false, 1};
  return [=](Thread &Self) {
    MBarrier &B = MBarrier::at(Self, Named, Self.get(At));
    auto Number = static_cast<uint32_t>(Self.get(Amount));
    uint32_t Arrivals = Expects ? 1 : Number;
    Self.set(State, bit_cast<uint64_t>(B));
    if (Drops)
      B.Expected -= Arrivals;
    B.change(Arrivals, Expects ? Number : 0);
    ++Self.Run->Progress;
  };
}

static Action decodeWait(Decoder &D, Space Named) {
  bool ByParity = D.take("parity");
  Value Result = D.destination();
  Value At = D.address();
  Value Awaited = D.source();
  // A limit on the time to suspend.
  if (D.operandsLeft())
    D.source();
  return [=](Thread &Self) {
    MBarrier &B = MBarrier::at(Self, Named, Self.get(At));
    uint64_t Phase = ByParity ? Self.get(Awaited) & 1
                              : bit_cast<MBarrier>(Self.get(Awaited)).Phase;
    auto &InFlight = Self.Home->Group->InFlight;
    for (auto Copy = InFlight.begin();
         Copy != InFlight.end() && B.Phase == Phase;) {
      if (Copy->first != reinterpret_cast<char *>(&B)) {
        ++Copy;
        continue;
      }
      Copy->second();
      Copy = InFlight.erase(Copy);
    }
    Self.set(Result, B.Phase != Phase);
    if (B.Phase == Phase)
      Self.Is = Thread::Polling;
  };
}

Action decodeMBarrier(Decoder &D) {
  if (D.name() != "mbarrier" || !D.take("b64"))
    return nullptr;
  D.skipOrdering();
  Space Named = D.space();
  if (StringRef Kind = D.oneOf({"arrive", "arrive_drop"}); !Kind.empty())
    return decodeArrive(D, Named, Kind == "arrive_drop");
  if (!D.oneOf({"test_wait", "try_wait"}).empty())
    return decodeWait(D, Named);
  if (D.take("pending_count")) {
    Value Result = D.destination();
    return [=, State = D.source()](Thread &Self) {
      Self.set(Result, bit_cast<MBarrier>(Self.get(State)).Pending);
    };
  }
  StringRef Kind = D.oneOf({"init", "inval", "expect_tx", "complete_tx"});
  if (Kind.empty())
    D.unknown();
  Value At = D.address();
  Value Amount = Kind == "inval" ? Value() : D.source();
  return [=](Thread &Self) {
    MBarrier &B = MBarrier::at(Self, Named, Self.get(At));
    int64_t Number = static_cast<uint32_t>(Self.get(Amount));
    if (Kind.ends_with("tx"))
      B.change(0, Kind == "expect_tx" ? Number : -Number);
    else
      B = {0, Number, static_cast<uint64_t>(Number), 0};
    ++Self.Run->Progress;
  };
}

} // namespace ptxsim
