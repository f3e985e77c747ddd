#include <memory>

int own_new_calls = 0;
std::unique_ptr<int> number;

int main() {
  const volatile int& calls = own_new_calls;
  const int before = calls;
  number = std::make_unique<int>();
  return calls == before + 1 ? 0 : 1;
}
