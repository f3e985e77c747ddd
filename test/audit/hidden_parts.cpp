// This unit knows nothing of numatype.
#include "hidden_parts.hpp"

#include <vector>

namespace {

struct RealEngine : HiddenParts::Engine {
  std::string text;
};

}  // namespace

struct HiddenParts::Impl {
  std::vector<std::string> lines{1};
};

HiddenParts::HiddenParts() : engine_(new RealEngine), impl_(new Impl) {}
HiddenParts::~HiddenParts() = default;

void HiddenParts::take(std::string& first, std::string& second) {
  static_cast<RealEngine&>(*engine_).text.swap(first);
  impl_->lines[0].swap(second);
}
