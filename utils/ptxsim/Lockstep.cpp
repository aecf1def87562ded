//===- Lockstep.cpp - Keeps the lanes of a warp together ------------------===//

// The lanes that are furthest behind run first, so those that took a shorter
// path wait where the paths join. "Behind" is by an order of the instructions
// in which each loop is whole, and comes before what follows it.

#include "Machine.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace {

struct Node {
  ptxsim::Instruction *Is = nullptr;
  SmallVector<Node *, 2> Successors;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
template <> struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *N) { return N; }
  static Node **child_begin(Node *N) { return N->Successors.begin(); }
  static Node **child_end(Node *N) { return N->Successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace ptxsim {

static void rankFrom(Node *Entry, unsigned &Rank) {
  std::vector<std::vector<Node *>> Components;
  for (auto Each = scc_begin(Entry); !Each.isAtEnd(); ++Each)
    Components.push_back(*Each);
  for (const std::vector<Node *> &Loop : reverse(Components)) {
    Node *Header = Loop.back();
    if (Loop.size() == 1) {
      Header->Is->Rank = ++Rank;
      continue;
    }
    DenseSet<Node *> Body(Loop.begin(), Loop.end() - 1);
    for (Node *N : Loop)
      erase_if(N->Successors, [&](Node *To) { return !Body.contains(To); });
    rankFrom(Header, Rank);
  }
}

static void rank(Function &F) {
  std::vector<Node> Nodes(F.Body.size());
  for (auto [I, N] : zip(F.Body, Nodes)) {
    N.Is = &I;
    StringRef Name = I.Words.front();
    std::vector<std::string> Labels;
    if (Name == "bra" && !I.Operands.empty())
      Labels = {I.Operands.back().Text};
    if (Name == "brx" && !I.Operands.empty())
      Labels = F.BranchTables.lookup(I.Operands.back().Text);
    for (const std::string &Label : Labels)
      N.Successors.push_back(&Nodes[F.findLabel(I, Label)]);
    if (I.Guard || !is_contained({"bra", "brx", "ret", "exit"}, Name))
      N.Successors.push_back(&N + 1);
  }
  unsigned Rank = 0;
  rankFrom(Nodes.data(), Rank);
}

/// Negative if \p A is behind \p B, and 0 if they are at the same place.
static int64_t lead(const Thread &A, const Thread &B) {
  auto RankAt = [](const Thread &T, size_t Depth) -> int64_t {
    if (!T.Frames[Depth].Code->Body.front().Rank)
      rank(*T.Frames[Depth].Code);
    // Inside a call is between the call and what follows it.
    return Depth + 1 == T.Frames.size()
               ? 2 * int64_t(T.Next->Rank)
               : 2 * int64_t(T.Frames[Depth].Resume[-1].Rank) + 1;
  };
  for (size_t Depth = 0; Depth < A.Frames.size(); ++Depth) {
    if (A.Frames[Depth].Code != B.Frames[Depth].Code)
      return A.Frames[Depth].Code->Name.compare(B.Frames[Depth].Code->Name);
    if (int64_t Difference = RankAt(A, Depth) - RankAt(B, Depth))
      return Difference;
  }
  return 0;
}

uint32_t lanesBehind(ArrayRef<Thread> Warp, uint32_t Candidates) {
  uint32_t Chosen = 0;
  for (const Thread &T : Warp) {
    if (!(Candidates >> T.lane() & 1))
      continue;
    int64_t Lead = Chosen ? lead(T, Warp[countr_zero(Chosen)]) : 0;
    if (Lead <= 0)
      Chosen = (Lead ? 0 : Chosen) | 1U << T.lane();
  }
  return Chosen;
}

} // namespace ptxsim
