#pragma once

#include "core/statements/Column.h"

#include <QHash>

#include <map>
#include <optional>

namespace tickmark {

// Project files store the numbers of these enums, so new values go last.
enum class MaterialityBasis { Suggested, PretaxIncome, Revenue, TotalAssets, Equity, Fixed };
enum class ExpectationBasis { LastYear, Trend, Budget, Peers };
enum class PeerRule { Automatic, Industry, Size, Similarity, Picked, Published };
enum class FindingStatus { Open, Explained, FurtherWork, Closed };

/// These give the name of each value, in order.
[[nodiscard]] QStringList materialityBasisNames();
[[nodiscard]] QStringList expectationBasisNames();
[[nodiscard]] QStringList peerRuleNames();
[[nodiscard]] QStringList findingStatusNames();

struct MaterialityPolicy
{
    MaterialityBasis basis = MaterialityBasis::Suggested;
    double share = 0.05; ///< Of the basis.
    double amount = 0;   ///< For a fixed materiality.
    double performanceShare = 0.75;
    double trivialShare = 0.05;
    QString reason;

    bool operator==(const MaterialityPolicy&) const = default;
};

struct PeerChoice
{
    static constexpr int limit = 200;

    PeerRule rule = PeerRule::Automatic;
    int count = 20; ///< By size or similarity.
    QStringList picked;
    QString publishedIndustry; ///< Empty for the company's own, or else for all industries.

    bool operator==(const PeerChoice&) const = default;
};

/// The auditor's own choices for one company.
struct Planning
{
    MaterialityPolicy materiality;
    /// A difference is an exception when it passes both thresholds. Zero money means performance materiality.
    double moneyThreshold = 0;
    double percentThreshold = 0.1;
    ExpectationBasis basis = ExpectationBasis::LastYear;
    std::map<std::pair<QString, int>, double> budget; ///< By analytic and year.
    PeerChoice peers;

    /// Missing where none has been entered.
    [[nodiscard]] double budgetFor(const QString& analytic, int year) const;
    bool operator==(const Planning&) const = default;
};

/// A figure as it stood when a finding was recorded.
struct RecordedFigure
{
    ColumnKind kind = ColumnKind::Item;
    QString id;
    int year = noYear;
    std::optional<double> value;

    bool operator==(const RecordedFigure&) const = default;
};

struct SignOff
{
    QString name; ///< Empty until it is signed.
    QDate date;

    bool operator==(const SignOff&) const = default;
};

struct Finding
{
    QString id;
    int year = noYear;
    QString topic; ///< The analytic or indicator that it is about, if any.
    QString observation;
    QString explanation; ///< Management's.
    QString evidence;
    QString assertion;
    QString response;
    FindingStatus status = FindingStatus::Open;
    SignOff prepared;
    SignOff reviewed;
    std::vector<RecordedFigure> figures;
    std::optional<double> result;      ///< The difference or value that the observation reports.
    std::optional<double> materiality; ///< What the observation sets it against.

    bool operator==(const Finding&) const = default;
};

/// What the auditor writes on the front of one year's work paper.
struct PaperCover
{
    QString reference;
    QString purpose; ///< Empty for the usual wording.
    QString conclusion;
    SignOff prepared;
    SignOff reviewed;
    QString signedDigest; ///< paperDigest() when it was signed.

    bool operator==(const PaperCover&) const = default;
};

struct Engagement
{
    Planning planning;
    std::vector<Finding> findings;    ///< Oldest first.
    std::map<int, PaperCover> covers; ///< By year.

    [[nodiscard]] PaperCover cover(int year) const;
    /// Replaces the finding of the same id, or else adds it.
    void put(const Finding& finding);

    bool operator==(const Engagement&) const = default;
};

/// The form in which a project file holds an engagement.
[[nodiscard]] QByteArray storedForm(const Engagement& engagement);
/// Empty where the text is not such a form, or holds a value that is out of range.
[[nodiscard]] std::optional<Engagement> engagementFrom(const QByteArray& stored);

/// By companyKey(), so that they outlast a re-import.
struct Engagements : QHash<QString, Engagement>
{
};

} // namespace tickmark
