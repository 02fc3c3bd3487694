#pragma once

#include <QString>

namespace tickmark {

/// Equal for spellings of one company that differ in case, punctuation or a code's leading zeros.
[[nodiscard]] QString companyKey(const QString& name);
/// The same, with the legal form overlooked too: "WALT DISNEY CO/" and "The Walt Disney Company" agree.
[[nodiscard]] QString looseCompanyKey(QString name);

/// The user's word on two names. Project files store the numbers of Kind.
struct CompanyLink
{
    enum class Kind {
        SameAs = 0, ///< The company `name` is called `other` from now on, and joins any company of that name.
        Distinct = 1, ///< They are two companies, however alike their names.
    };

    Kind kind = Kind::SameAs;
    QString name;
    QString other;

    bool operator==(const CompanyLink&) const = default;
};

} // namespace tickmark
