#include "flow/ControlFlow.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/SetVector.h"

namespace numatype {
using namespace clang;

static std::unique_ptr<CFG> buildGraph(Decl &Body) {
  CFG::BuildOptions Options;
  Options.AddImplicitDtors = true;
  Options.AddInitializers = true;
  Options.PruneTriviallyFalseEdges = false;
  return CFG::buildCFG(&Body, Body.getBody(), &Body.getASTContext(), Options);
}

ControlFlow::ControlFlow(Decl &Body, const Scopes &Layout) {
  // Clang's builder recurses with no regard for the stack.
  constexpr unsigned Deepest = 2000;
  const std::unique_ptr<CFG> Graph =
      Body.getBody() && Layout.depth() < Deepest ? buildGraph(Body) : nullptr;
  if (!Graph)
    return;
  llvm::DenseMap<const Stmt *, const Stmt *> Originals;
  for (const auto &[Split, Original] : Graph->synthetic_stmts())
    Originals[Split] = Original;
  const auto StepOf = [&](const CFGElement &Element) -> Stmt * {
    const std::optional<CFGStmt> Code = Element.getAs<CFGStmt>();
    const Stmt *Original = Code ? Originals.lookup(Code->getStmt()) : nullptr;
    return Code ? Layout.stepOf(Original ? *Original : *Code->getStmt())
                : nullptr;
  };

  // The first nodes are the starts of the blocks.
  Nodes.resize(Graph->getNumBlockIDs(), {Node::Join});
  Nodes[Graph->getEntry().getBlockID()].Kind = Node::Edge;
  Nodes[Graph->getExit().getBlockID()].Kind = Node::Edge;
  for (const CFGBlock *Block : *Graph) {
    unsigned Last = Block->getBlockID();
    if (isa_and_nonnull<CXXCatchStmt>(Block->getLabel()))
      Nodes[Last].Kind = Node::Step;
    for (const CFGElement &Element : *Block)
      if (!Element.getAs<CFGInitializer>()) {
        const unsigned Next = nodeFor(StepOf(Element));
        link(std::exchange(Last, Next), Next);
      }
    for (const CFGBlock::AdjacentBlock &Next : Block->succs())
      if (const CFGBlock *To = Next.isReachable()
                                   ? Next.getReachableBlock()
                                   : Next.getPossiblyUnreachableBlock())
        link(Last, To->getBlockID());
  }
}

unsigned ControlFlow::nodeFor(Stmt *Step) {
  const auto New = static_cast<unsigned>(Nodes.size());
  const unsigned Index =
      Step ? OfSteps.try_emplace(Step, New).first->second : New;
  if (Index == New)
    Nodes.push_back({Node::Step, Step});
  return Index;
}

void ControlFlow::link(unsigned From, unsigned To) {
  if (From == To)
    return;
  Nodes[From].Neighbours[Forward].push_back(To);
  Nodes[To].Neighbours[Backward].push_back(From);
}

bool ControlFlow::walk(const Stmt *Start, Direction Way, Verdict AtEdge,
                       Judge OfStep) const {
  constexpr size_t Longest = 128;
  const auto First = OfSteps.find(Start);
  if (First == OfSteps.end())
    return false;
  llvm::SmallSetVector<unsigned, 16> Reached;
  const auto GoOnFrom = [&](const Node &From) {
    const ArrayRef<unsigned> Next = From.Neighbours[Way];
    if (Reached.size() + Next.size() > Longest)
      return false;
    Reached.insert(Next.begin(), Next.end());
    return true;
  };
  if (!GoOnFrom(Nodes[First->second]))
    return false;
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    const Node &At = Nodes[Reached[Index]];
    const Verdict Found = At.Kind == Node::Step   ? OfStep(At.Code)
                          : At.Kind == Node::Edge ? AtEdge
                                                  : Continue;
    if (Found == Fail || (Found == Continue && !GoOnFrom(At)))
      return false;
  }
  return true;
}

} // namespace numatype
