#include "core/methods/Model.h"

#include "core/support/Files.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace tickmark {
namespace {

constexpr QByteArrayView signature = "Tickmark model\n";

/// Finds accidents, not forgeries: a sound checksum excuses no other check.
QByteArray checksumOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5);
}

Error damagedModel()
{
    return {.problem = tr("The model is damaged."), .remedy = tr("Save it again from its run.")};
}

Result<Model> readBody(ArchiveReader archive)
{
    QByteArray methodText;
    quint8 isSimulated = 0;
    quint32 inputCount = 0;
    Model model;
    archive >> methodText >> model.card.target >> model.card.positive >> model.card.rows >>
        model.card.positives >> isSimulated >> model.card.record >> inputCount;
    model.card.isSimulated = isSimulated != 0;
    for (; inputCount > 0 && archive.isIntact(); --inputCount) {
        ModelInput& input = model.inputs.emplace_back();
        archive >> input.id >> input.name >> input.formula >> input.low >> input.high >> input.knownShare;
    }
    archive >> model.calibration.slope >> model.calibration.intercept >> model.threshold;
    if (!archive.isIntact() || !std::isfinite(model.calibration.slope + model.calibration.intercept) ||
        model.calibration.slope <= 0)
        return damagedModel();
    TRY_ASSIGN(model.method, Method::fromJson(QJsonDocument::fromJson(methodText).object()));
    std::optional<Pipeline> pipeline = Pipeline::load(archive, model.method.recipe, int(model.inputs.size()));
    if (!pipeline)
        return damagedModel();
    model.pipeline = std::move(*pipeline);
    model.calibration.scale = model.pipeline.predictor->scale();
    return model;
}

} // namespace

QStringList Model::inputIds() const
{
    QStringList ids;
    for (const ModelInput& input : inputs)
        ids << input.id;
    return ids;
}

std::vector<double> Model::risks(const Frame& frame) const
{
    return calibration.probabilities(pipeline.score(frame));
}

QByteArray Model::toBytes() const
{
    ArchiveWriter body;
    body << QJsonDocument(method.toJson()).toJson(QJsonDocument::Compact) << card.target << card.positive
         << card.rows << card.positives << quint8(card.isSimulated) << card.record << quint32(inputs.size());
    for (const ModelInput& input : inputs)
        body << input.id << input.name << input.formula << input.low << input.high << input.knownShare;
    body << calibration.slope << calibration.intercept << threshold;
    pipeline.save(body);

    ArchiveWriter file;
    file << format << checksumOf(body.bytes()) << body.bytes();
    return signature.toByteArray() + file.bytes();
}

Result<Model> Model::fromBytes(const QByteArray& bytes)
{
    if (!bytes.startsWith(signature))
        return Error{.problem = tr("This is not a Tickmark model."),
                     .remedy = tr("Choose a model that was saved from a run.")};
    ArchiveReader file(bytes.mid(signature.size()));
    quint32 version = 0;
    QByteArray checksum;
    QByteArray body;
    file >> version >> checksum >> body;
    if (version > format)
        return Error{.problem = tr("The model was saved by a newer Tickmark."),
                     .remedy = tr("Update Tickmark to use it.")};
    if (!file.isIntact() || checksum != checksumOf(body))
        return damagedModel();
    return readBody(ArchiveReader(body));
}

Result<Model> readModelFile(const QString& path)
{
    TRY_ASSIGN(const QByteArray bytes, readFile(path, 1'000'000'000));
    Result<Model> model = Model::fromBytes(bytes);
    return model ? model : model.error().within(QFileInfo(path).fileName());
}

} // namespace tickmark
