#pragma once

#include "core/methods/Pipeline.h"

namespace tickmark {

/// An indicator that a model reads.
struct ModelInput
{
    QString id;
    QString name;
    QString formula; ///< Only of the user's own formulas, which another project may define differently.
    /// The range that holds 99% of the training rows.
    float low = float(missing);
    float high = float(missing);
    float knownShare = 0; ///< Of the training rows.
};

/// What a model was trained on. It names no company, project or file.
struct ModelCard
{
    QString target;   ///< The label's name.
    QString positive; ///< The class that a high score points to.
    int rows = 0;
    int positives = 0;
    bool isSimulated = false;
    QString record; ///< How it was tested, and how it did, in words.
};

/// A fitted method, which gives calibrated risks. Immutable.
struct Model
{
    static constexpr quint32 format = 1;

    Method method;
    ModelCard card;
    std::vector<ModelInput> inputs;
    Pipeline pipeline;
    Calibration calibration;
    double threshold = missing;

    [[nodiscard]] QStringList inputIds() const;
    /// `frame` holds the inputs, in order.
    [[nodiscard]] std::vector<double> risks(const Frame& frame) const;

    [[nodiscard]] QByteArray toBytes() const;
    /// The bytes are not trusted.
    static Result<Model> fromBytes(const QByteArray& bytes);
};

using ModelPtr = std::shared_ptr<const Model>;

Result<Model> readModelFile(const QString& path);

} // namespace tickmark
