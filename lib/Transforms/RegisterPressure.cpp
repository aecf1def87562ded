//===- RegisterPressure.cpp - Where a kernel needs the most registers -----===//

#include "Transforms/RegisterPressure.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SparseSet.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/Regex.h"
#include <atomic>
#include <cmath>

using namespace llvm;

namespace ptxlower {

namespace {

/// LLVM installs no header with NVPTX's opcodes, but it has their names. Each
/// is matched when it is first met: all of them would outlast a small compile.
class OpcodeSet {
public:
  OpcodeSet(const MachineInstr &Any, StringRef Pattern)
      : Names(Pattern), Answers(infoOf(Any).getNumOpcodes()) {}

  bool contains(const MachineInstr &MI) {
    std::atomic<Answer> &Known = Answers[MI.getOpcode()];
    if (Known == Open)
      Known = Names.match(infoOf(MI).getName(MI.getOpcode())) ? Yes : No;
    return Known == Yes;
  }

private:
  enum Answer : uint8_t { Open, Yes, No };

  static const TargetInstrInfo &infoOf(const MachineInstr &MI) {
    return *MI.getMF()->getSubtarget().getInstrInfo();
  }

  Regex Names;
  std::vector<std::atomic<Answer>> Answers;
};

} // namespace

// A copy of a floating-point product could be fused where the first is not.
bool isCheap(const MachineInstr &MI) {
  static OpcodeSet Cheap(
      MI, "^((ADD|SUB|SHL|SRL|SRA)(16|32|64)|(AND|OR|XOR|NOT)_b|MULT32|"
          "MUL_WIDE[su]|MAD_LO_S32|MAD_WIDE|BFE_|CVT_[su][0-9]+_[su]|MOV_|"
          "cvta_(to_)?(global|shared|local)_64)");
  return Cheap.contains(MI) || MI.isCopy();
}

/// Whether all threads get the same value if they have the same operands.
static bool keepsUniform(const MachineInstr &MI) {
  static OpcodeSet OfBlock(MI, "^INT_PTX_SREG_(NTID|N?CTAID)_");
  return isCheap(MI) || OfBlock.contains(MI) || MI.isImplicitDef() ||
         (MI.hasOneMemOperand() && MI.memoperands().front()->getAddrSpace() ==
                                       NVPTXAS::ADDRESS_SPACE_PARAM);
}

double frequencyOf(const MachineBasicBlock &Block,
                   const MachineLoopInfo &Loops) {
  constexpr double TripsOfLoop = 8;
  return std::pow(TripsOfLoop, Loops.getLoopDepth(&Block));
}

MachineBasicBlock &blockOfUse(const MachineOperand &Use) {
  auto &By = const_cast<MachineInstr &>(*Use.getParent());
  return By.isPHI() ? *By.getOperand(Use.getOperandNo() + 1).getMBB()
                    : *By.getParent();
}

unsigned RegisterPressure::positionOf(const MachineOperand &Use) const {
  return Use.getParent()->isPHI() ? Ends[blockOfUse(Use).getNumber()]
                                  : positionOf(*Use.getParent());
}

static bool isValue(const MachineOperand &Operand) {
  return Operand.getReg().isVirtual();
}

/// Adds \p Value to the blocks that it outlives.
static void spread(Register Value, const MachineRegisterInfo &Values,
                   std::vector<SmallVector<Register, 0>> &LiveOut) {
  const MachineBasicBlock *Home = Values.def_instr_begin(Value)->getParent();
  SmallVector<const MachineBasicBlock *> Blocks;
  for (const MachineOperand &Use : Values.use_nodbg_operands(Value))
    if (const MachineBasicBlock &In = blockOfUse(Use); Use.getParent()->isPHI())
      Blocks.push_back(&In);
    else if (&In != Home)
      append_range(Blocks, In.predecessors());
  while (!Blocks.empty()) {
    const MachineBasicBlock *Block = Blocks.pop_back_val();
    SmallVector<Register, 0> &Live = LiveOut[Block->getNumber()];
    if (!Live.empty() && Live.back() == Value)
      continue;
    Live.push_back(Value);
    if (Block != Home)
      append_range(Blocks, Block->predecessors());
  }
}

RegisterPressure::RegisterPressure(MachineFunction &MF)
    : Sizes(MF.getRegInfo().getNumVirtRegs()), Ends(MF.getNumBlockIDs()) {
  const MachineRegisterInfo &Values = MF.getRegInfo();
  ReversePostOrderTraversal<MachineFunction *> Blocks(&MF);
  std::vector<SmallVector<Register, 0>> LiveOut(MF.getNumBlockIDs());
  unsigned Next = 0;
  for (const MachineBasicBlock *Block : Blocks) {
    for (const MachineInstr &MI : *Block) {
      if (MI.isDebugInstr())
        continue;
      Positions[&MI] = ++Next;
      if (keepsUniform(MI) &&
          none_of(make_filter_range(MI.all_uses(), isValue),
                  [&](auto &Use) { return sizeOf(Use.getReg()); }))
        continue;
      for (const auto &Result : make_filter_range(MI.all_defs(), isValue)) {
        Register Value = Result.getReg();
        unsigned Bits =
            Values.getTargetRegisterInfo()->getRegSizeInBits(Value, Values);
        if (Bits == 1)
          continue;
        Sizes[Value.virtRegIndex()] = divideCeil(Bits, 32);
        spread(Value, Values, LiveOut);
      }
    }
    Ends[Block->getNumber()] = ++Next;
  }

  SparseSet<unsigned> Live;
  Live.setUniverse(Sizes.size());
  auto Scan = [&](const MachineBasicBlock &Block, const MachineInstr *Stop) {
    unsigned Total = 0;
    auto Add = [&](Register Value) {
      if (sizeOf(Value) && Live.insert(Value.virtRegIndex()).second)
        Total += sizeOf(Value);
    };
    Live.clear();
    for_each(LiveOut[Block.getNumber()], Add);
    for (const MachineInstr &MI : reverse(Block)) {
      if (&MI == Stop || MI.isPHI())
        return;
      if (MI.isDebugInstr())
        continue;
      if (Total > Peak)
        std::tie(Peak, AtPeak) = std::pair(Total, &MI);
      for (const auto &Result : make_filter_range(MI.all_defs(), isValue))
        if (Live.erase(Result.getReg().virtRegIndex()))
          Total -= sizeOf(Result.getReg());
      for (const auto &Use : make_filter_range(MI.all_uses(), isValue))
        Add(Use.getReg());
    }
  };
  for (const MachineBasicBlock *Block : Blocks)
    Scan(*Block, nullptr);
  if (AtPeak)
    Scan(*AtPeak->getParent(), AtPeak);
  for (unsigned Index : Live)
    LiveAtPeak.insert(Register::index2VirtReg(Index));
}

} // namespace ptxlower
