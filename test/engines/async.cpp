// std::async: a method's tasks return their parts through futures.
#include <future>
#include <vector>

#include "measure/shards.hpp"

static std::vector<std::string> build_part(int part) {
  std::vector<std::string> lines(500);
  for (int i = 0; i < 500; ++i) lines[i] = text_of(part * 500 + i, 300);
  return lines;
}

class Corpus {
 public:
  digest load(int batch) {
    std::future<std::vector<std::string>> tasks[4];
    for (int i = 0; i < 4; ++i)
      tasks[i] = std::async(std::launch::async, build_part, batch * 4 + i);
    for (auto& task : tasks) parts_.push_back(task.get());

    digest result = 0;
    for (const auto& part : parts_) {
      for (const std::string& line : part) result = scramble(result) + digest_of(line);
    }
    return result;
  }

 private:
  std::vector<std::vector<std::string>> parts_;
};

int main() {
  const auto load = [](Corpus& corpus, int batch) { return corpus.load(batch); };
  return !measure<Corpus>("`std::async`", in_rounds(load));
}
