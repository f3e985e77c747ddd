// A Boost.Asio server, built with REHOME. One thread parses each request before its shard is known,
// and moves it to that shard's strand of a pool that all the shards share.
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <sstream>
#include <unordered_map>
#include <vector>

#include "measure/shards.hpp"

namespace asio = boost::asio;
using Socket = asio::local::stream_protocol::socket;

struct Request {
  std::string key, body;
  std::vector<std::string> tags;
};

static Request parse(const std::string& line) {
  std::istringstream words(line);
  Request request;
  words >> request.key >> request.body;
  for (std::string tag; words >> tag;) request.tags.push_back(tag);
  return request;
}

class Shard {
 public:
  void apply(Request request) {
    Document& document = documents_[std::move(request.key)];
    document.body = std::move(request.body);
    document.tags = std::move(request.tags);
  }

  digest sum() const {
    digest result = 0;
    for (const auto& [key, document] : documents_) {
      digest one = scramble(digest_of(key)) + digest_of(document.body);
      for (const std::string& tag : document.tags) one = scramble(one) + digest_of(tag);
      result += one;
    }
    return result;
  }

 private:
  struct Document {
    std::string body;
    std::vector<std::string> tags;
  };

  std::unordered_map<std::string, Document> documents_;
};

class Server {
 public:
  Server(Socket& socket, shard_set<Shard>& shards) : socket_(socket), shards_(shards) {
    for (int i = 0; i < shard_count; ++i) strands_.push_back(asio::make_strand(pool_));
    read();
  }

  void finish() { pool_.join(); }

 private:
  void read() {
    asio::async_read_until(socket_, asio::dynamic_buffer(input_), '\n',
                           [this](boost::system::error_code error, std::size_t length) {
                             if (error) return;
                             route(parse(input_.substr(0, length)));
                             input_.erase(0, length);
                             read();
                           });
  }

  void route(Request request) {
    const auto i = digest_of(request.key) % shard_count;
    asio::post(strands_[i], [&shard = *shards_[i], request = std::move(request)]() mutable {
      shard.apply(std::move(request));
    });
  }

  Socket& socket_;
  shard_set<Shard>& shards_;
  std::string input_;
  asio::thread_pool pool_{2};
  std::vector<asio::strand<asio::thread_pool::executor_type>> strands_;
};

static void send_requests(Socket& socket) {
  for (int i = 0; i < 9000; ++i) {
    const std::string line = "customer/orders/" + std::to_string(i) + ' ' + text_of(i, 400) + ' ' +
                             text_of(-i, 40) + ' ' + text_of(~i, 60) + '\n';
    asio::write(socket, asio::buffer(line));
  }
  socket.shutdown(Socket::shutdown_send);
}

static digests serve(shard_set<Shard>& shards) {
  asio::io_context io;
  Socket near(io), far(io);
  asio::local::connect_pair(near, far);
  Server server(near, shards);
  std::thread client(send_requests, std::ref(far));
  io.run();
  client.join();
  server.finish();
  return {shards[0]->sum(), shards[1]->sum(), shards[2]->sum()};
}

int main() { return !measure<Shard>("A Boost.Asio server", serve, "`REHOME`"); }
