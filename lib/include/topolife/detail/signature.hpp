#pragma once

#include <functional>
#include <tuple>
#include <type_traits>

namespace topolife::detail {

/// A function, or an object with exactly one call operator that is not a template.
template <class F>
concept has_signature = requires(const F& function) { std::function{function}; };

template <class Result, class... Parameters>
std::tuple<std::remove_cvref_t<Parameters>...> parameter_list(const std::function<Result(Parameters...)>&);

template <has_signature F>
using parameters_of = decltype(detail::parameter_list(std::function{std::declval<const F&>()}));

template <class F, std::size_t Count>
concept takes = has_signature<F> && std::tuple_size_v<parameters_of<F>> == Count;

template <has_signature F, class Parameters = parameters_of<F>>
inline constexpr bool is_noexcept = false;
template <has_signature F, class... Parameters>
inline constexpr bool is_noexcept<F, std::tuple<Parameters...>> = std::is_nothrow_invocable_v<const F&, Parameters...>;

template <has_signature F, std::size_t Index>
using parameter_of = std::tuple_element_t<Index, parameters_of<F>>;

}  // namespace topolife::detail
