// A key-value server with a shard and a worker on each logical node. One I/O thread parses every
// request before it knows the shard, so the strings start on the ordinary heap. This file is built
// with REHOME, which reallocates them on the shard's node as they are moved in.

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <thread>
#include <vector>

namespace asio = boost::asio;
using Socket = asio::local::stream_protocol::socket;

constexpr int shard_count = 4;
constexpr int request_count = 4000;

struct Request {
  std::string key, value;
};

// Plain C++: nothing here knows about nodes.
struct Shard {
  std::map<std::string, std::string> values;

  void put(Request request) { values[std::move(request.key)] = std::move(request.value); }
};

class Server {
 public:
  explicit Server(Socket socket) : socket_(std::move(socket)) {
    for (int k = 0; k < shard_count; ++k) {
      shards_.push_back(numatype::make_on<Shard>(k));
      workers_.push_back(std::make_unique<asio::thread_pool>(1));
      // Asio starts the thread, so its first job is to go to the shard's node.
      asio::post(*workers_[k], [k] { numatype::join_node(k); });
    }
    read();
  }

  const Shard& finished_shard(int k) {
    workers_[k]->join();
    return *shards_[k];
  }

 private:
  // A request is a line: KEY=VALUE.
  void read() {
    const auto on_line = [this](boost::system::error_code error, std::size_t length) {
      if (error) return;
      const std::size_t equals = input_.find('=');
      if (equals < length) {
        route({input_.substr(0, equals), input_.substr(equals + 1, length - equals - 2)});
      }
      input_.erase(0, length);
      read();
    };
    asio::async_read_until(socket_, asio::dynamic_buffer(input_), '\n', on_line);
  }

  void route(Request request) {
    const std::size_t k = std::hash<std::string>()(request.key) % shard_count;
    asio::post(*workers_[k], [&shard = *shards_[k], request = std::move(request)]() mutable {
      shard.put(std::move(request));
    });
  }

  Socket socket_;
  std::string input_;
  std::vector<std::unique_ptr<Shard>> shards_;
  std::vector<std::unique_ptr<asio::thread_pool>> workers_;
};

void run_client(Socket socket) {
  for (int i = 0; i < request_count; ++i) {
    const std::string line = "customer/profile/" + std::to_string(i) + '=' + std::string(200, 'x');
    asio::write(socket, asio::buffer(line + '\n'));
  }
}

int main() {
  asio::io_context io;
  Socket server_end(io), client_end(io);
  asio::local::connect_pair(server_end, client_end);
  Server server(std::move(server_end));
  std::thread client(run_client, std::move(client_end));
  io.run();
  client.join();

  int in_place = 0;
  for (int k = 0; k < shard_count; ++k) {
    const Shard& shard = server.finished_shard(k);
    int here = 0;
    for (const auto& [key, value] : shard.values) {
      here += numatype::node_of(key.data()) == k && numatype::node_of(value.data()) == k;
    }
    std::cout << "Shard " << k << ": " << here << " of " << shard.values.size()
              << " entries on logical node " << k << ", physical node "
              << get_numa_node_id(shard.values.begin()->second.data()) << '\n';
    in_place += here;
  }
  return in_place == request_count ? EXIT_SUCCESS : EXIT_FAILURE;
}
