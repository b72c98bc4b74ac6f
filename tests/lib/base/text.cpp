#include "support/checks.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

TEST_CASE("each encoding that the manual promises gives the same text") {
  using namespace std::string_literals;
  const std::string wanted = "\u201cAndr\u00e9\u201d \u20ac\n";
  CHECK(detail::decode_text(wanted) == wanted);
  CHECK(detail::decode_text("\xef\xbb\xbf" + wanted) == wanted);
  CHECK(detail::decode_text("Andr\xe9 " + wanted) == "Andr\xe9 " + wanted);
  for (const char* order : {"UTF-16LE", "UTF-16BE"}) {
    CHECK(detail::decode_text(detail::converted("\ufeff" + wanted, "UTF-8", order).value()) == wanted);
    CHECK_REFUSED("no byte order mark", detail::decode_text(detail::converted(wanted, "UTF-8", order).value()));
  }
  CHECK(detail::decode_text("a\r\r\nb\rc\r\n\r\n") == "a\nb\nc\n\n");
  CHECK_REFUSED("cut short", detail::decode_text("\xff\xfe"
                                                 "a\0b"s));
  CHECK_REFUSED("not a text file", detail::decode_text("ab\0c"s));
}

TEST_CASE("what could drive a terminal is spelt out") {
  CHECK(detail::printable("\u00e9\u4e16 \x1b\x7f\xc2\x9b\xff\xe4\xb8") ==
        "\u00e9\u4e16 \\x1b\\x7f\\xc2\\x9b\\xff\\xe4\\xb8");
  CHECK(detail::printable("\xed\xa0\x80\xf4\x90\x80\x80") == "\\xed\\xa0\\x80\\xf4\\x90\\x80\\x80");
  const std::string right_to_left_override{'\xe2', '\x80', '\xae'};
  CHECK(detail::printable(right_to_left_override) == "\\xe2\\x80\\xae");
  CHECK(detail::columns_of("a\u4e16") == 3);
  CHECK_FALSE(detail::columns_of("a\n"));
}
