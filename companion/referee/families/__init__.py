"""The referee of Families."""

from companion.referee.families.referee import FamiliesReferee

__all__ = ["FamiliesReferee"]
