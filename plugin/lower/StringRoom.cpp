#include "lower/StringRoom.h"

#include "lower/Link.h"

#include "llvm/ADT/StringSwitch.h"

namespace numatype {
using namespace llvm;

namespace {

/// What a method does to the length, by the numbers of its arguments.
struct StringChange {
  enum : int { None = -1, All = -2 };
  int Added = None;
  int Removed = None;
};

} // namespace

static StringChange changeMadeBy(StringRef Name) {
  if (!Name.consume_front(
          "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE"))
    return {};
  return StringSwitch<StringChange>(Name)
      .Case("9_M_appendEPKcm", {2})
      .Case("6appendEPKcm", {2})
      .Case("6resizeEmc", {1, StringChange::All})
      .Case("10_M_replaceEmmPKcm", {4, 2})
      .Case("14_M_replace_auxEmmmc", {3, 2})
      .Default({});
}

Value *hasRoomFor(IRBuilderBase &B, CallBase &Call) {
  const StringChange Change = changeMadeBy(Call.getCalledOperand()->getName());
  if (Change.Added == StringChange::None)
    return nullptr;
  // A pointer, a length, and then either a capacity or a short string.
  constexpr unsigned ShortCapacity = 15;
  Type *Size = Call.getArgOperand(Change.Added)->getType();
  Value *String = Call.getArgOperand(0);
  Value *Buffer = B.CreateConstGEP1_32(Size, String, 2);
  Value *Room = B.CreateSelect(
      B.CreateICmpEQ(loadState(B, B.getPtrTy(), String), Buffer),
      ConstantInt::get(Size, ShortCapacity), loadState(B, Size, Buffer));
  if (Change.Removed != StringChange::All)
    Room = B.CreateSub(
        Room, loadState(B, Size, B.CreateConstGEP1_32(Size, String, 1)));
  if (Change.Removed >= 0)
    Room = B.CreateAdd(Room, Call.getArgOperand(Change.Removed));
  return B.CreateICmpULE(Call.getArgOperand(Change.Added), Room);
}

} // namespace numatype
