#pragma once

#include "core/statements/LineItems.h"

#include <QHash>
#include <QJsonObject>

#include <span>

namespace tickmark::importing {

/// Tells which line item a caption resembles, by a softmax regression on its words and pairs of words.
class CaptionMatcher
{
public:
    struct Example
    {
        Statement statement = Statement::Other;
        QString caption;
        const LineItem* item = nullptr; ///< Null for a line that is no line item.
        int uses = 1;                   ///< How many filings printed it so.
    };
    struct Guess
    {
        const LineItem* item = nullptr;
        double likelihood = 0;
    };

    /// From resources/captions/matcher.json.
    [[nodiscard]] static const CaptionMatcher& shipped();
    [[nodiscard]] static CaptionMatcher fit(std::span<const Example> examples);
    [[nodiscard]] static CaptionMatcher fromJson(const QJsonObject& json);
    [[nodiscard]] QJsonObject toJson() const;

    /// The items that are at all likely, the likeliest first. None where most of the words are unknown.
    [[nodiscard]] std::vector<Guess> guesses(const QString& caption, Statement statement) const;

private:
    /// By feature, its weights as text such as "cash 2.1 inventory -0.4". Few are ever needed, so they are
    /// parsed only then.
    QJsonObject m_weights;
};

} // namespace tickmark::importing
