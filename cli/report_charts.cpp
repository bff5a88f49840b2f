#include "cli/report_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/compare_text.h"

namespace waymark::cli {
namespace {

// The plot's edges, in a drawing of 520 by 330.
constexpr double kLeft = 66;
constexpr double kRight = 440;
constexpr double kTop = 10;
constexpr double kBottom = 285;
constexpr double kLabelHeight = 14;

class RankChart {
 public:
  // Values below `least` are drawn at it, as a logarithmic axis has no zero.
  RankChart(const Comparison& comparison, double RankFigures::*measure, double least)
      : comparison_(comparison), ranks_(comparison.algorithms.front().ranks), measure_(measure), least_(least) {
    for (const AlgorithmFigures& figures : comparison.algorithms) {
      for (const RankFigures& rank : figures.ranks) {
        lowest_ = std::min(lowest_, static_cast<int>(std::floor(exponent(rank))));
        highest_ = std::max(highest_, static_cast<int>(std::floor(exponent(rank))) + 1);
      }
    }
  }

  std::string html(std::string_view title, std::string (*text_of)(double)) const {
    return fmt::format(
        "<figure><figcaption>{0}</figcaption><svg viewBox='0 0 520 330' role='img' "
        "aria-label='{0}'>{1}{2}</svg></figure>\n",
        title, axes(text_of), series());
  }

 private:
  double exponent(const RankFigures& rank) const { return std::log10(std::max(least_, rank.*measure_)); }

  double x(std::size_t level) const {
    return kLeft + (kRight - kLeft) * static_cast<double>(level) / static_cast<double>(ranks_.size() - 1);
  }

  double y(double exponent) const { return kBottom - (kBottom - kTop) * (exponent - lowest_) / (highest_ - lowest_); }

  std::string axes(std::string (*text_of)(double)) const {
    std::string svg;
    for (int power = lowest_; power <= highest_; ++power) {
      svg += fmt::format(
          "<path class='grid' d='M{0} {2:.1f}H{1}'/><text x='{0}' y='{2:.1f}' dx='-6' dy='4' "
          "text-anchor='end'>{3}</text>",
          kLeft, kRight, y(power), text_of(std::pow(10, power)));
    }
    for (std::size_t level = 0; level < ranks_.size(); level += 1 + ranks_.size() / 7) {
      svg += fmt::format("<text x='{:.1f}' y='{}' text-anchor='middle'>{}</text>", x(level), kBottom + 18,
                         settled_text(static_cast<double>(ranks_[level].rank)));
    }
    return svg + fmt::format("<text x='{}' y='{}' text-anchor='middle'>Dijkstra rank</text>", (kLeft + kRight) / 2,
                             kBottom + 38);
  }

  // Each is named at its end, so that colour is not the only cue.
  std::string series() const {
    std::vector<AlgorithmFigures> from_top = comparison_.algorithms;
    std::ranges::sort(from_top, {}, [&](const AlgorithmFigures& figures) { return y(exponent(figures.ranks.back())); });
    std::string svg;
    double label_y = -kLabelHeight;
    for (const AlgorithmFigures& figures : from_top) {
      std::string points;
      for (std::size_t level = 0; level < ranks_.size(); ++level)
        points += fmt::format("{:.1f},{:.1f} ", x(level), y(exponent(figures.ranks[level])));
      label_y = std::max(label_y + kLabelHeight, y(exponent(figures.ranks.back())));
      svg +=
          fmt::format("<polyline class='series {0}' points='{1}'/><text x='{2}' y='{3:.1f}' dx='8' dy='4'>{0}</text>\n",
                      to_string(figures.algorithm), points, kRight, label_y);
    }
    return svg;
  }

  const Comparison& comparison_;
  const std::vector<RankFigures>& ranks_;
  double RankFigures::*measure_;
  double least_;
  int lowest_ = 99;  // Powers of ten.
  int highest_ = -99;
};

}  // namespace

std::string rank_charts(const Comparison& comparison) {
  if (comparison.algorithms.front().ranks.size() < 2) return "<p>The graph is too small for these charts.</p>";
  return RankChart(comparison, &RankFigures::median_us, 0.1).html("Median time", microseconds_text) +
         RankChart(comparison, &RankFigures::mean_settled, 1).html("Mean vertices settled", settled_text);
}

}  // namespace waymark::cli
