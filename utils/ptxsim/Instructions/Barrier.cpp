//===- Barrier.cpp - Where warps, blocks and clusters meet ----------------===//

#include "Decoder.h"

using namespace llvm;

namespace ptxsim {

/// Lanes that have exited, or that the block does not have, are not waited for.
static void tryMeeting(Thread &Self) {
  Lanes Present = {};
  for (Thread &T : Self.warp()) {
    if (!(Self.MeetingMask >> T.lane() & 1) || T.Is == Thread::Exited)
      continue;
    if (!T.Meeting || T.MeetingMask != Self.MeetingMask ||
        (T.Meeting != Self.Meeting &&
         T.current().Words != Self.current().Words))
      return;
    Present[T.lane()] = &T;
  }
  const WarpAction &Then = *Self.Meeting;
  for (Thread *T : Present)
    if (T) {
      T->Meeting = nullptr;
      T->Is = Thread::Yielded;
    }
  Then(Present);
}

void Thread::meet(uint32_t Mask, const WarpAction &Then) {
  if (!(Mask >> lane() & 1))
    fail(Status::IllegalInstruction, "the mask lacks this thread's lane");
  Is = Waiting;
  Meeting = &Then;
  MeetingMask = Mask;
  tryMeeting(*this);
}

Action wholeWarp(WarpAction Then) {
  WarpAction Checked = [Then = std::move(Then)](const Lanes &Warp) {
    if (any_of(Warp,
               [&](const Thread *T) { return !T || T->Next != Warp[0]->Next; }))
      fail(Status::IllegalInstruction,
           "all 32 lanes must run this instruction together");
    Then(Warp);
  };
  return [Checked = std::move(Checked)](Thread &Self) {
    Self.meet(UINT32_MAX, Checked);
  };
}

static void tryRelease(Block &Home, Barrier &B) {
  // A count is in whole warps, and the last warp may be short of threads.
  unsigned Needed = B.Expected
                        ? std::min<size_t>(B.Expected, Home.Threads.size())
                        : Home.Alive;
  if (!B.Arrived || B.Arrived < Needed)
    return;
  for (Thread *T : B.Waiters) {
    T->Is = Thread::Yielded;
    const Instruction &I = T->current();
    if (is_contained(I.Words, "red"))
      T->set(I.Operands.front(), is_contained(I.Words, "popc") ? B.Votes
                                 : is_contained(I.Words, "and")
                                     ? B.Votes == B.Arrived
                                     : B.Votes != 0);
  }
  B = {};
}

static void tryRelease(Cluster &C) {
  if (!C.Arrived || C.Arrived < C.Alive)
    return;
  C.Arrived = 0;
  ++C.Phase;
  for (Thread *T : std::exchange(C.Waiters, {}))
    T->Is = Thread::Yielded;
}

void releaseWaiters(Thread &Exited) {
  Block &Home = *Exited.Home;
  for (Barrier &B : Home.Barriers)
    tryRelease(Home, B);
  Home.Group->Arrived -= Exited.ClusterPhase > Home.Group->Phase;
  tryRelease(*Home.Group);
  for (Thread &T : Exited.warp())
    if (T.Meeting)
      tryMeeting(T);
}

static Action decodeClusterBarrier(Decoder &D) {
  D.skipOrdering();
  if (D.take("arrive"))
    return [](Thread &Self) {
      Cluster &C = *Self.Home->Group;
      Self.ClusterPhase = C.Phase + 1;
      ++C.Arrived;
      ++Self.Run->Progress;
      tryRelease(C);
    };
  if (!D.take("wait"))
    D.unknown();
  return [](Thread &Self) {
    Cluster &C = *Self.Home->Group;
    if (Self.ClusterPhase <= C.Phase)
      return;
    Self.Is = Thread::Waiting;
    C.Waiters.push_back(&Self);
  };
}

Action decodeBarrier(Decoder &D) {
  if ((D.name() != "bar" && D.name() != "barrier") || D.has("warp"))
    return nullptr;
  D.take("aligned");
  if (D.has("cluster"))
    return decodeClusterBarrier(D);
  D.take("cta");
  StringRef Kind = D.oneOf({"sync", "arrive", "red"});
  bool Reduces = Kind == "red";
  if (Kind.empty() || (Reduces && D.oneOf({"popc", "and", "or"}).empty()))
    D.unknown();
  if (Reduces) {
    D.type();
    D.destination();
  }
  Value Number = D.source();
  Value Count = D.operandsLeft() > Reduces ? D.source() : Value();
  Value Vote = Reduces ? D.source() : Value();
  return [=, Waits = Kind != "arrive"](Thread &Self) {
    auto Index = static_cast<uint32_t>(Self.get(Number));
    if (Index >= Self.Home->Barriers.size())
      fail(Status::IllegalInstruction, "a block has only 16 barriers");
    Barrier &B = Self.Home->Barriers[Index];
    B.Expected = Self.get(Count);
    B.Votes += Self.test(Vote);
    ++B.Arrived;
    if (Waits) {
      Self.Is = Thread::Waiting;
      B.Waiters.push_back(&Self);
    }
    tryRelease(*Self.Home, B);
  };
}

} // namespace ptxsim
