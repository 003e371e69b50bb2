from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """The base of the generated models. Fields that a later server adds are kept."""

    model_config = ConfigDict(
        extra="allow",
        # Python reserves the word `from`, so that field is `from_` here.
        validate_by_name=True,
        serialize_by_alias=True,
        # User ids are often integers, which stand for their digits.
        coerce_numbers_to_str=True,
        # A program uses few of the models, and should not wait at import for all of them.
        defer_build=True,
    )
