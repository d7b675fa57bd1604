#include "server/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include "rowsight/json.h"
#include "server/access.h"
#include "server/embedded_files.h"
#include "server/job.h"

namespace rowsight::server {
namespace {

using httplib::ContentReader;
using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr std::size_t most_connections = 128;
/// A client that is still sending sees no reply, so this much of a refused body is read and lost.
constexpr std::size_t most_discarded_bytes = 64'000'000;
/// Keeps proxies from giving a silent stream up.
constexpr auto heartbeat = std::chrono::seconds(10);

void send(Response& response, Reply reply) {
  response.status = reply.status;
  if (reply.status == 401) response.set_header("WWW-Authenticate", "Bearer");
  if (reply.status == 429) response.set_header("Retry-After", "5");
  response.set_content(std::move(reply.body), reply.type);
}

void read_body(const Request& request, const ContentReader& reader,
               const std::function<void(std::string_view)>& take) {
  if (request.is_multipart_form_data())
    throw Refusal(415, "Forms are not accepted; send the content itself, as --data-binary does.");
  std::exception_ptr failure;
  std::size_t discarded = 0;
  const bool is_whole = reader([&](const char* data, std::size_t size) {
    if (failure) return (discarded += size) < most_discarded_bytes;
    try {
      take({data, size});
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    return true;
  });
  if (failure) std::rethrow_exception(failure);
  if (!is_whole) throw Refusal(400, "The request ended before its body did; send it again.");
}

class Listener {
 public:
  Listener(const std::vector<Route>& routes, std::string token, const Control& control)
      : token_(std::move(token)), control_(control) {
    configure();
    for (const auto& file : embedded_files()) {
      http_.Get(std::string(file.path), [file](const Request&, Response& response) {
        send(response, {std::string(file.content), std::string(file.type)});
      });
    }
    for (const auto& route : routes) add(route);
    // Else the library would read the body of a POST to nowhere into memory.
    http_.Post(".*", [](const Request&, Response& response, const ContentReader&) {
      response.status = 404;
    });
  }

  /// Gives the port.
  int bind(const std::string& host, int port) {
    const int bound = port == 0                        ? http_.bind_to_any_port(host)
                      : http_.bind_to_port(host, port) ? port
                                                       : -1;
    if (bound > 0) return bound;
    throw Error(fmt::format("Cannot listen on port {} of {}; choose another --port or --host.",
                            port, host));
  }

  void run() {
    auto listening = std::async(std::launch::async, [&] { return http_.listen_after_bind(); });
    while (listening.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout)
      if (control_.cancelled()) http_.stop();
    if (!control_.cancelled()) throw Error("The server's socket failed; start it again.");
  }

 private:
  void configure() {
    http_.new_task_queue = [] {
      return new httplib::ThreadPool(4, most_connections, most_connections);
    };
    // The library's own choice, SO_REUSEPORT, would let a second server share the port unnoticed.
    http_.set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    });
    // Each route bounds what it reads, and no other body is read.
    http_.set_payload_max_length(std::numeric_limits<std::size_t>::max());
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
          "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Referrer-Policy", "no-referrer"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      try {
        admit(request);
        return Handled::Unhandled;
      } catch (const Refusal&) {
        send(response, failure_reply());
        return Handled::Handled;
      }
    });
    http_.set_error_handler([](const Request&, Response& response) {
      if (!response.body.empty()) return;
      const auto* message = response.status == 404
                                ? "Nothing is served here; /openapi.json lists what is."
                                : "The request is not valid HTTP, or is too long.";
      send(response, {.body = error_json(message), .status = response.status});
    });
  }

  void admit(const Request& request) const {
    check_access(
        {request.get_header_value("Host"), request.get_header_value("Origin"),
         request.get_header_value("Sec-Fetch-Site"), request.get_header_value("Authorization")},
        token_, request.path.starts_with("/api/"));
    const bool has_body = request.has_header("Transfer-Encoding") ||
                          request.get_header_value_u64("Content-Length") > 0;
    if (has_body && request.method != "POST") throw Refusal(400, "Only POST takes a body here.");
  }

  void add(const Route& route) {
    const auto plain = [this, &route](const Request& request, Response& response) {
      answer(route, request, response, nullptr);
    };
    if (route.method == "GET") http_.Get(route.path, plain);
    if (route.method == "DELETE") http_.Delete(route.path, plain);
    if (route.method != "POST") return;
    http_.Post(route.path, [this, &route](const Request& request, Response& response,
                                          const ContentReader& body) {
      answer(route, request, response, &body);
    });
  }

  void answer(const Route& route, const Request& request, Response& response,
              const ContentReader* body) {
    std::map<std::string, std::string> parameters(request.params.begin(), request.params.end());
    for (const auto& [name, value] : request.path_params) parameters[name] = value;
    // The socket can be asked whether it is closed only while no other thread reads it.
    const auto is_read = std::make_shared<std::atomic<bool>>(body == nullptr);
    const auto content = [&request, body, is_read](const auto& take) {
      if (body != nullptr) read_body(request, *body, take);
      *is_read = true;
    };
    const bool streams = route.streams && request.get_header_value("Accept").find(
                                              "text/event-stream") != std::string::npos;
    const auto job = std::make_shared<Job>(route, std::move(parameters), content, streams);
    // A stream begins once the engine has accepted the call, so a refusal keeps its own status.
    for (bool ended = false; !job->has_events() || !*is_read; ended = job->has_ended()) {
      if (ended) return send(response, job->reply());
      if (control_.cancelled() || (*is_read && request.is_connection_closed())) job->cancel();
    }
    response.status = 200;
    response.set_chunked_content_provider(
        "text/event-stream", [this, job, &request](std::size_t, httplib::DataSink& sink) {
          return stream(*job, request, sink);
        });
  }

  bool stream(Job& job, const Request& request, httplib::DataSink& sink) const {
    auto last_sent = std::chrono::steady_clock::now();
    for (bool ended = false; !ended;) {
      if (control_.cancelled()) job.cancel();
      if (request.is_connection_closed()) return false;
      ended = job.has_ended();
      auto events = job.take_events();
      if (ended) events += job.last_event();
      if (events.empty() && std::chrono::steady_clock::now() - last_sent < heartbeat) continue;
      if (events.empty()) events = ":\n\n";
      if (!sink.write(events.data(), events.size())) return false;
      last_sent = std::chrono::steady_clock::now();
    }
    sink.done();
    return true;
  }

  std::string token_;
  const Control& control_;
  httplib::Server http_;
};

}  // namespace

void serve(const std::vector<Route>& routes, ServerOptions options, const Control& control,
           const std::function<void(const std::string& address)>& on_ready) {
  auto& [host, port, token] = options;
  if (port > 65535) throw UsageError("--port runs from 0 to 65535.");
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  };
  if (!std::ranges::all_of(token, is_plain))
    throw UsageError("ROWSIGHT_TOKEN may hold only letters, digits, '-' and '_'.");
  if (token.empty() && !is_loopback(host)) token = random_token();
  Listener listener(routes, token, control);
  port = listener.bind(host, port);
  on_ready(fmt::format("http://{}:{}/{}", host.find(':') == host.npos ? host : "[" + host + "]",
                       port, token.empty() ? "" : "#token=" + token));
  listener.run();
}

}  // namespace rowsight::server
