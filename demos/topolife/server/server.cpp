// HTTP, and the checks that keep other sites and other machines out.
#include "server/server.hpp"

#include <topolife/memory.hpp>

#include "server/actions.hpp"

#include <httplib.h>

#include <algorithm>
#include <concepts>
#include <iostream>
#include <mutex>

namespace server {
namespace {

constexpr std::size_t longest_body = 17 << 20;
constexpr std::size_t most_memory = 1 << 30;
constexpr const char* loopback = "127.0.0.1";

struct page_file {
  std::string_view name;
  std::string_view text;
};

constexpr page_file page_files[] = {
#include <page_files.inc>
};

void send_file(const httplib::Request& request, httplib::Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const auto* const file = std::ranges::find(page_files, name, &page_file::name);
  if (file == std::end(page_files)) {
    response.status = 404;
    return;
  }
  const std::string kind = name.ends_with(".js") ? "javascript" : name.substr(name.find('.') + 1);
  response.set_content(file->text.data(), file->text.size(), "text/" + kind + "; charset=utf-8");
}

/// Another site can make a browser send here, and can give its own name this address; but it cannot forge these two.
bool is_from_page(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  const std::string at_port = port == 80 ? "" : ':' + std::to_string(port);
  if (host != "127.0.0.1" + at_port && host != "localhost" + at_port) return false;
  return request.has_header("Origin") ? request.get_header_value("Origin") == "http://" + host
                                      : request.method == "GET";
}

/// The status that refuses a request before its body is read, or zero. A packed or chunked body has no known size.
int refusal_of(const httplib::Request& request, int port) {
  if (!is_from_page(request, port)) return 403;
  if (request.method == "GET") return 0;
  if (request.method != "POST") return 405;
  if (request.has_header("Content-Encoding")) return 415;
  return request.has_header("Transfer-Encoding") || !request.has_header("Content-Length") ? 411 : 0;
}

/// Newer releases of cpp-httplib keep a form's fields apart from its files, under other names.
template <class Request>
concept has_sorted_form = requires(Request request) { request.form; };

/// A part of the posted form, which is empty if it was not sent.
template <std::same_as<httplib::Request> Request>
std::string part_of(const Request& request, const std::string& name) {
  if constexpr (has_sorted_form<Request>) {
    return request.form.has_file(name) ? request.form.get_file(name).content : request.form.get_field(name);
  } else {
    return request.get_file_value(name).content;
  }
}

/// A browser keeps a page's work by its address, so with no port given, the same one is used whenever it is free.
int bind_to(httplib::Server& http, std::optional<int> wanted) {
  constexpr int usual_port = 3023;
  if (const int port = wanted.value_or(usual_port); port != 0 && http.bind_to_port(loopback, port)) return port;
  if (const int port = wanted.value_or(0) == 0 ? http.bind_to_any_port(loopback) : 0; port > 0) return port;
  throw std::runtime_error("port " + std::to_string(wanted.value_or(0)) + " cannot be listened on; try another --port");
}

}  // namespace

void serve(std::optional<int> wanted_port) {
  int port = 0;
  topolife::set_memory_budget(std::min(topolife::memory_budget(), most_memory));
  workshop shop;
  std::mutex shop_mutex;
  httplib::Server http;
  // The library's own options would let a second server share the port.
  http.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http.set_tcp_nodelay(true);
  http.set_payload_max_length(longest_body);
  http.set_keep_alive_max_count(1);  // Or the unread body of a refused request would be taken for another.
  http.set_default_headers({{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Cache-Control", "no-store"}});
  http.set_pre_routing_handler([&port](const httplib::Request& request, httplib::Response& response) {
    const int status = refusal_of(request, port);
    if (status == 0) return httplib::Server::HandlerResponse::Unhandled;
    response.status = status;
    return httplib::Server::HandlerResponse::Handled;
  });
  http.Get("/[a-z_.]{0,30}", send_file);
  http.Post("/do/([a-z]{1,20})", [&](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(shop_mutex);
    const answer given = perform(shop, request.matches[1], part_of(request, "fields"), part_of(request, "file"));
    response.status = given.status;
    const std::string line = given.fields.dump(-1, ' ', true, json::error_handler_t::replace);
    response.set_content(line + '\n' + given.bytes, "application/octet-stream");
  });

  port = bind_to(http, wanted_port);
  std::cout << "Open http://" << loopback << ':' << port << "/ in a browser. Ctrl-C ends this.\n" << std::flush;
  if (!http.listen_after_bind()) throw std::runtime_error("the server stopped listening");
}

}  // namespace server
